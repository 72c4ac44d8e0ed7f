import subprocess
import sys


def test_making_a_game_loads_nothing_heavy():
    code = "import sys, fig; fig.start(fig.make('mafia')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"litellm", "pandas", "numpy", "openai", "torch", "gymnasium"}.intersection(loaded)
