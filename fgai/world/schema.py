"""The base of all that is read from files and commands, and its faults in words."""

from pydantic import BaseModel, ConfigDict, ValidationError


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
    if fault["type"] == "extra_forbidden":
        return f"{place} is not known. Check its spelling."
    cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should").rstrip(".")
    given = f' is "{str(fault["input"])[:60]}", but' if not isinstance(fault["input"], dict | list) else ":"
    return f"{cause}." if given == ":" and not place else f"{place or 'the value'}{given} {cause}."
