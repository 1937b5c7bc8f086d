"""Usage errors that say what was probably meant."""

import difflib
from typing import Any

from typer.core import TyperCommand, TyperGroup

TYPO = 0.85  # an option this like one of ours is a slip, not FlightGear's


class WithSubcommandsNamed(TyperGroup):
    """Points from `fgai adopt` to `fgai stg adopt`."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args and args[0] not in self.commands:
            groups = (
                name for name, each in self.commands.items() if args[0] in getattr(each, "commands", ())
            )
            if meant := " or ".join(f"`fgai {group} {args[0]}`" for group in groups):
                ctx.fail(f"No such command '{args[0]}'. Did you mean {meant}?")
        return super().resolve_command(ctx, args)


class WithFlightGearsOptions(TyperCommand):
    """Says where an option goes that is not ours."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words = list(args)  # the parser uses them up
        try:
            return super().parse_args(ctx, args)
        except Exception as error:  # its class is click's or typer's, by typer's version
            name = getattr(error, "option_name", "") if type(error).__name__ == "NoSuchOption" else ""
            ours = [each for parameter in self.get_params(ctx) for each in parameter.opts]
            if name and not difflib.get_close_matches(name, ours, cutoff=TYPO):
                word = next((word for word in words if word.startswith(name)), name)
                ctx.fail(
                    f"No such option: {name}. FlightGear's options go after --: fgai {self.name} -- {word}"
                )
            raise
