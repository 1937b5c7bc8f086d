"""The base of all that is read from files and commands, and its faults in words."""

from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import InitErrorDetails, PydanticCustomError

from fgai.world.errors import suggestion

MISSPELT = "misspelt"
# By the first word of pydantic's name for a value of the wrong kind.
_KINDS = {
    "float": "a number, such as 12.5",
    "finite": "a number, such as 12.5",
    "int": "a whole number",
    "bool": "true or false",
    "string": "text",
    **dict.fromkeys(("dict", "model"), "made of named parts"),
    **dict.fromkeys(("list", "tuple"), "a list"),
}
_WRONG_KIND = "_parsing", "_type", "_from_float", "finite_number"


def hyphenated(name: str) -> str:
    return name.replace("_", "-")


class Schema(BaseModel):
    """`length_m` here is `length-m` in files and commands."""

    model_config = ConfigDict(
        alias_generator=hyphenated,
        populate_by_name=True,
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
    )


def explain(error: ValidationError) -> str:
    """The first fault, as one sentence."""
    fault = error.errors()[0]
    place = "/".join(map(str, fault["loc"]))
    if fault["type"] == "missing":
        return f"{place} is missing."
    if fault["type"] == MISSPELT:
        return f"{place} is not known.{fault['msg']}"
    if fault["type"] == "extra_forbidden":
        return f"{place} is not known. Check its spelling."
    cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should").rstrip(".")
    if fault["type"].endswith(_WRONG_KIND) and (kind := _KINDS.get(fault["type"].partition("_")[0])):
        cause = f"it should be {kind}"
    cause = cause.replace("String should", "it should")
    given = f' is "{str(fault["input"])[:60]}", but' if not isinstance(fault["input"], dict | list) else ":"
    return f"{cause}." if given == ":" and not place else f"{place or 'the value'}{given} {cause}."


def with_spelling_hint(error: ValidationError, model: type[BaseModel]) -> ValidationError:
    """If a name is close to one of the model's, that is the fault to tell: it is why another is missing."""
    for fault in error.errors():
        if fault["type"] != "extra_forbidden":
            continue
        *parents, name = fault["loc"]
        owners = [model]
        for parent in parents:
            if isinstance(parent, str):
                fields = (owner.model_fields.get(parent.replace("-", "_")) for owner in owners)
                owners = [each for field in fields if field for each in _models(field.annotation)]
        known = (hyphenated(key) for owner in owners for key, it in owner.model_fields.items() if it.repr)
        if hint := suggestion(str(name), known):
            cause = PydanticCustomError(MISSPELT, "{hint}", {"hint": hint})
            details = InitErrorDetails(type=cause, loc=fault["loc"], input=fault["input"])
            return ValidationError.from_exception_data(error.title, [details])
    return error


def _models(annotation: Any) -> Iterator[type[BaseModel]]:
    if parts := get_args(annotation):
        for part in parts:
            yield from _models(part)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
