"""The ways in which a request can be wrong, kept apart so that Prolog can raise ISO errors."""


class OptionError(ValueError):
    def __init__(self, option: str, cause: str) -> None:
        super().__init__(cause)
        self.option = option


class UnknownClassError(ValueError):
    def __init__(self, name: str, known: object) -> None:
        super().__init__(f"{name!r} is no class of figures; there are {known}")
        self.name = name
