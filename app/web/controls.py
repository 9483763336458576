"""The controls of the house-rules form. Most follow from the type of their key."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import TypeAdapter

from ...sims.core.rules import HouseRule, Rules, house_rules

Control = dict[str, Any]

_SWITCH = {True: "yes", False: "no"}


def in_words(value: object) -> str:
    return re.sub(r"^(dealer|bidder)s left", r"\1's left", str(value).replace("-", " "))


def title_of(key: str) -> str:
    return key.replace("_", " ").capitalize()


def options(values: Sequence[object]) -> list[dict[str, Any]]:
    return [
        {"value": value, "label": _SWITCH[value] if isinstance(value, bool) else in_words(value)} for value in values
    ]


class Form:
    """One game's."""

    groups: Mapping[str, Sequence[str]] = {}  # the keys under each heading

    def own_control(self, rules: Any, key: str) -> Control | None:
        """For a key whose type does not say enough."""
        return None

    def preview(self, rules: Any) -> list[dict[str, Any]]:
        """What the rules come to: lines of `text`, and tables with `headings` and `rows`."""
        return []

    def controls(self, rules: Rules) -> list[dict[str, Any]]:
        by_key = {rule.key: self._control(rules, rule) for rule in house_rules(rules)}
        return [{"heading": name, "controls": [by_key[key] for key in keys]} for name, keys in self.groups.items()]

    def _control(self, rules: Rules, rule: HouseRule) -> Control:
        control = self.own_control(rules, rule.key) or by_type(rules, rule.key)
        for option in control.get("options", ()):
            explained = re.search(rf"(?:^|\s){re.escape(str(option['value']))} \(([^)]*)\)", rule.choices)
            option["help"] = explained[1] if explained else ""
        return {"key": rule.key, "label": title_of(rule.key), "meaning": rule.meaning, "value": rule.value, **control}


def by_type(rules: Rules, key: str) -> Control:
    """A choice of `options`, and perhaps a `number` or a `list` in their place."""
    field = type(rules).model_fields[key]
    annotation: Any = Annotated[field.annotation, field]
    return _from_schema(TypeAdapter(annotation).json_schema())


def _from_schema(schema: Mapping[str, Any]) -> Control:
    control: Control = {"kind": "choice", "options": []}
    for part in schema.get("anyOf", [schema]):
        if part["type"] == "boolean":
            control["options"] += options([True, False])
        elif part["type"] == "integer":
            control["number"] = {"min": part["minimum"], "max": part["maximum"], "step": part.get("multipleOf", 1)}
        elif part["type"] == "array":
            control["list"] = _from_schema(part["items"])
        else:
            control["options"] += options([part["const"]] if "const" in part else part.get("enum", []))
    return control
