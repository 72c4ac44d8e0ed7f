import sys

from fig.cli import main

sys.exit(main())
