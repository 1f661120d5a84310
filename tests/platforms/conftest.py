from ..cli.conftest import gas, in_empty_folder

__all__ = ["gas", "in_empty_folder"]
