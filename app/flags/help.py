"""Help in a user's terms. Typer would show each parameter's Python type, and put braces round the arguments."""

from typing import Any

from typer.core import TyperCommand, TyperGroup


class _WithoutTypes:
    def format_help(self: Any, ctx: Any, formatter: Any) -> None:
        for each in self.get_params(ctx):
            shown = each.metavar if each.param_type_name == "option" else None
            each.display_type_rich = lambda ctx, shown=shown: shown
        super().format_help(ctx, formatter)  # type: ignore[misc]


class Commands(_WithoutTypes, TyperGroup):
    pass


class Command(_WithoutTypes, TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(str(each.metavar) for each in self.params if each.param_type_name == "argument"), "[OPTIONS]"]
