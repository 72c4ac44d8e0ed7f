from fig.core.config import Config


class Scenario(Config): ...
