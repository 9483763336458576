"""The library's messages name its arguments. Here they become the command line's flags, or the keys of JSON."""

import re

_ARGUMENT = re.compile(r'(?<!\')`(rules\.replace\()?(\w+(?:\.\w+)?)(?:="?([^`"()]*)"?)?\)?`')
_SWITCHES = {"True": "on", "False": "off"}
_IRREGULAR = {
    "preset": "--rules",
    "save": "--write FILE.toml",
    "rules.save": "`tricklab rules GAME --write FILE`",
    "player.save": "`tricklab players GAME --write FILE`",
    "export": "--out FILE.html",
    "advise_nest": "`tricklab nest`",
    "train": "`tricklab train`",
}
_IRREGULAR_KEYS = {"preset": "rules", "advise_nest": "the route /api/nest"}


def in_flags(message: str) -> str:
    def flag(found: re.Match[str]) -> str:
        rule, name, value = found.groups()
        if rule:
            return f"--set {name}={_SWITCHES.get(value, value)}"
        return f"{_IRREGULAR.get(name) or '--' + name.replace('_', '-')} {value or ''}".strip()

    return _ARGUMENT.sub(flag, message)


def in_keys(message: str) -> str:
    def key(found: re.Match[str]) -> str:
        rule, name, value = found.groups()
        return f"rules.{name}={value}" if rule else f"{_IRREGULAR_KEYS.get(name, name)} {value or ''}".strip()

    return _ARGUMENT.sub(key, message)
