"""`Record` is `typing.NamedTuple` to a type checker, and a quicker stand-in at run time.

Importing `typing` and building its named tuples would add a fifth to a run of three small cases.
"""

from operator import itemgetter

__all__ = ["Record"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NamedTuple as Record
else:

    class Record(tuple):
        def __init_subclass__(cls):
            cls._fields = tuple(cls.__annotations__)
            cls._field_defaults = {key: vars(cls)[key] for key in cls._fields if key in vars(cls)}
            for index, name in enumerate(cls._fields):
                setattr(cls, name, property(itemgetter(index)))

        def __new__(cls, *values, **named):
            for name in cls._fields[len(values) :]:
                values += (named.pop(name) if name in named else cls._field_defaults[name],)
            if named:
                raise TypeError(f"{cls.__name__} cannot take {', '.join(named)}")
            return tuple.__new__(cls, values)

        def _replace(self, **changes):
            return type(self)(**dict(zip(self._fields, self, strict=True)) | changes)
