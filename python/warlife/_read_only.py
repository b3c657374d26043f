"""Copies that refuse to be changed, since a change would never reach the world that they came from."""

from collections.abc import Callable, Iterable
from typing import Any, NoReturn, SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._native import InputError

Item = TypeVar("Item")
Scalar = TypeVar("Scalar", bound=np.generic)


def _refusal(advice: str) -> str:
    return f"this is a read-only copy; {advice}. Its .copy() can be changed"


def _plain(value: Any) -> Any:
    return np.asarray(value) if isinstance(value, ReadOnlyArray) else value


def _on_a_copy(name: str) -> Callable[..., Any]:
    """An operator such as +=. As with a tuple, it makes a new value, which `world.cells += 1` then assigns."""

    def operate(array: "ReadOnlyArray", other: object) -> Any:
        return getattr(np.asarray(array) if array.flags.writeable else array.copy(), name)(other)

    return operate


class ReadOnlyArray(np.ndarray[Any, np.dtype[Any]]):
    """NumPy's flag does the refusing, and this adds the advice. Its slices are alike, and its copies are ordinary."""

    _advice = ""

    def __array_finalize__(self, source: object) -> None:
        self._advice = getattr(source, "_advice", "")

    def __getitem__(self, index: Any) -> Any:
        part = np.asarray(self)[index]
        return read_only(part, self._advice) if isinstance(part, np.ndarray) and not part.flags.writeable else part

    def __setitem__(self, index: Any, value: Any) -> None:
        self._check_writable()
        np.asarray(self)[index] = value

    def fill(self, value: Any) -> None:
        self._check_writable()
        np.asarray(self).fill(value)

    def _check_writable(self) -> None:
        if not self.flags.writeable:
            raise InputError(_refusal(self._advice))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **keywords: Any) -> Any:
        for written in inputs[:1] if method == "at" else keywords.get("out", ()):
            if isinstance(written, ReadOnlyArray):
                written._check_writable()
        keywords = {name: tuple(map(_plain, own)) if name == "out" else _plain(own) for name, own in keywords.items()}
        return getattr(ufunc, method)(*map(_plain, inputs), **keywords)

    def copy(self, order: Any = "C") -> Any:
        return np.asarray(self).copy(order)

    def astype(self, *arguments: Any, **keywords: Any) -> Any:
        return np.asarray(self).astype(*arguments, **keywords)

    def __copy__(self) -> Any:
        return self.copy("K")

    def __deepcopy__(self, memo: object) -> Any:
        return self.copy("K")

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return self.copy("K").__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


for _name in "add sub mul truediv floordiv mod pow lshift rshift and or xor".split():
    setattr(ReadOnlyArray, f"__i{_name}__", _on_a_copy(f"__i{_name}__"))


def read_only(array: NDArray[Scalar], advice: str) -> NDArray[Scalar]:
    """The advice says how to make the change that was probably meant."""
    view = array.view(ReadOnlyArray)
    view._advice = advice
    view.flags.writeable = False
    return view


def as_array(cells: NDArray[np.uint8], dtype: DTypeLike | None, copy: bool | None) -> NDArray[Any]:
    """Answers NumPy's `__array__` with read-only cells."""
    if copy is False:
        raise InputError("the cells are stored as bits, so an array of them is always a copy")
    return cast(NDArray[Any], np.array(cells, dtype) if copy else np.asarray(cells, dtype))


class ReadOnlyList(list[Item]):
    """Its slices, sums and copies are ordinary lists."""

    def __init__(self, items: Iterable[Item] = (), advice: str = "") -> None:
        super().__init__(items)
        self._advice = advice

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise TypeError(_refusal(self._advice))

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return list, (list(self),)


for _name in "__setitem__ __delitem__ __iadd__ __imul__ append extend insert remove pop clear sort reverse".split():
    setattr(ReadOnlyList, _name, ReadOnlyList._refuse)
