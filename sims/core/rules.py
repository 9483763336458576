"""What the rules of every game have in common: presets, house-rule keys, and their TOML file."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ..errors import InputError, quote, suggestion
from ..inputs import typed
from ..inputs.settings import read_toml, toml_entry, without_header
from ..storage.files import FilePath, looks_like_file, write_atomically

FORMAT = 1

Kind = TypeVar("Kind", bound="Rules")

_SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def tidy(value: object, nested: bool = False) -> object:
    """Turn a value as typed or saved into a bool, an int, a slug or a tuple of those. Anything else is left alone."""
    if isinstance(value, str):
        text = typed.plain_text(value, "a rule").strip("[]()\"' ")
        if not nested and (re.search("[,;]", text) or re.fullmatch(r"\d+(\s+\d+)+", text)):
            parts = re.split(r"[,;]" if re.search("[,;]", text) else r"\s+", text.rstrip(",; "))
            return tidy(parts)
        if re.fullmatch(r"[+-]?[0-9]{1,18}", text):
            return int(text)
        return _SWITCHES.get(typed.slug(text), typed.slug(text))
    if isinstance(value, list | tuple | range) and not nested:
        return tuple(tidy(item, nested=True) for item in typed.items(value, "a rule"))
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


def or_none(value: object) -> object:
    """As `tidy`, for a key that may be `none`."""
    return "none" if value is None or tidy(value) is False else tidy(value)


OrNone = BeforeValidator(or_none)
Tidied = BeforeValidator(lambda value: tidy(value))


def house_rule(default: Any, meaning: str, choices: str) -> Any:
    """Declare a key of the rules, with the words that list it and that explain a refusal."""
    return Field(default=default, description=meaning, json_schema_extra={"choices": choices})


class Round(NamedTuple):
    """One hand of a schedule: its size, and how its trumps are fixed."""

    cards: int
    trumps: str


class Trial(NamedTuple):
    """What is played again and again: a whole game, or a single hand. That has a round where hands differ."""

    is_game: bool
    round: Round | None = None


class HouseRule(NamedTuple):
    key: str
    value: Any
    meaning: str
    choices: str


class Rules(BaseModel):
    """A preset, with any house rules laid over it. Immutable and hashable."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    game: ClassVar[str]
    # Each preset lists how it differs from the fields' defaults. The first is the default.
    presets: ClassVar[Mapping[str, Mapping[str, Any]]]
    # Rules that tables play and tricklab does not, each with a pattern for `key=value` as someone might ask for it.
    _not_played: ClassVar[Mapping[str, str]] = {}

    preset: str

    if TYPE_CHECKING:

        @property
        def players(self) -> int: ...  # a key of the rules, or a constant of the game

    def __init__(self, preset: str | None = None, **settings: Any) -> None:
        given = self._read_keys(settings)
        name = given.pop("preset", preset)
        with naming_unplayed(type(self), {"preset": name}):
            name = next(iter(self.presets)) if name is None else typed.one_of(name, self.presets, "preset")
        values = {**self.presets[name], **given}
        with naming_unplayed(type(self), given):
            try:
                super().__init__(preset=name, **values)
            except ValidationError as error:
                raise self._refusal(error, values) from None
        self._check()

    @classmethod
    def load(cls, source: FilePath | None = None, /, **changes: Any) -> Self:
        """The rules of a preset's name or of a TOML file, with any keys changed as by `replace`."""
        if source is None or not looks_like_file(source):
            return cls(None if source is None else str(source)).replace(**changes)
        contents = read_toml(source)
        try:
            if not contents:
                raise InputError("The file sets no rule. `rules.save` writes one to edit.")
            given = cls._read_keys(contents)
            # A key that is changed whole goes in first: a file's schedule may fit only the table size given with it.
            whole = {key: value for key, value in changes.items() if "." not in key and typed.slug(key) != "preset"}
            with naming_unplayed(cls, whole):
                merged = given | typed.keyed(whole, cls.model_fields, "rules key")
            return cls(**merged).replace(**{key: value for key, value in changes.items() if key not in whole})
        except InputError as error:
            raise InputError(f"In {source}{', as changed' if changes else ''}: {error}") from None

    @classmethod
    def from_dict(cls, settings: Mapping[str, Any] | str) -> Self:
        """The rules that the keys of a rules file, or a preset's name, describe. No file is read."""
        return cls(settings) if isinstance(settings, str) else cls(**cls._read_keys(settings))

    def replace(self, /, **changes: Any) -> Self:
        """These rules with some keys changed. `KEY.PART` changes one part of a key that holds a table."""
        values = self.to_dict()
        parts: dict[str, dict[str, Any]] = {}
        for name, value in changes.items():
            head, dot, part = name.partition(".")
            with naming_unplayed(type(self), {name: value}):
                key = typed.one_of(head, values, "rules key")
            if key == "preset":
                raise InputError("A preset cannot be laid over other rules. Start from it instead, with `preset`.")
            if dot:
                parts.setdefault(key, {})[part] = value
            else:
                values[key] = value
        return self.from_dict(values | {key: self._with_parts(key, values[key], parts[key]) for key in parts})

    def to_dict(self) -> dict[str, Any]:
        """Every key with its value, as plain data that `from_dict` reads back."""
        return self.model_dump(mode="json")

    def save(self, path: FilePath) -> None:
        """Write the rules as a TOML file to edit, with every key's choices in comments."""
        write_atomically(path, as_toml(self))

    def __str__(self) -> str:
        """The preset's name, and whatever differs from it."""
        usual = type(self)(self.preset).to_dict()
        changed = [f"{rule.key}={spelled(rule.value)}" for rule in house_rules(self) if rule.value != usual[rule.key]]
        return self.preset + (f" with {'; '.join(changed)}" if changed else "")

    def _check(self) -> None:
        """Refuse keys that are each allowed but do not fit together."""

    def _clash(self, key: str, other: str, reason: str) -> InputError:
        values = self.to_dict()
        one, two = (f"{each}={spelled(values[each])}" for each in (key, other))
        return InputError(f"{one} cannot be played with {two}: {reason}. Change one of them.")

    def _with_parts(self, key: str, whole: Any, parts: Mapping[str, Any]) -> Any:
        raise InputError(f"{key} has no part {quote(next(iter(parts)))}. Set it whole: {key}=VALUE.")

    def _toml_entries(self) -> Iterator[str]:
        for rule in house_rules(self):
            yield toml_entry(rule.key, rule.value, f"{rule.meaning} Choices: {rule.choices}.")

    @classmethod
    def _read_keys(cls, settings: object) -> dict[str, Any]:
        if isinstance(settings, Mapping):
            settings = without_header(settings, cls.game, FORMAT)
        with naming_unplayed(cls, settings):
            return typed.keyed(settings, cls.model_fields, "rules key")

    @classmethod
    def _refusal(cls, error: ValidationError, values: Mapping[str, Any]) -> InputError:
        faults = error.errors()
        for fault in faults:
            if isinstance(cause := fault.get("ctx", {}).get("error"), InputError):
                return cause
        key = str(faults[0]["loc"][0])
        choices = _choices(cls, key)
        words = re.findall(r"[a-z][a-z-]{2,}", choices)
        hints = (suggestion(fault["input"], words) for fault in faults if fault["input"] not in words)
        hint = next(filter(None, hints), "")
        return InputError(f"{key} cannot be {quote(values[key])}.{hint} Choices: {choices}.")


@contextmanager
def naming_unplayed(kind: type[Rules], settings: object) -> Iterator[None]:
    """Where settings are refused and one asks for a rule that is not played, say that instead."""
    try:
        yield
    except InputError:
        for key, value in islice(settings.items(), typed.MOST_ITEMS) if isinstance(settings, Mapping) else ():
            asked = "=".join(re.sub(r"[\s_]+", "-", quote(each).strip("'\"").lower()) for each in (key, value))
            for rule, pattern in kind._not_played.items():
                if not isinstance(value, Mapping) and re.search(pattern, asked):
                    raise not_played(rule) from None
        raise


def as_toml(rules: Rules) -> str:
    header = toml_entry("format", FORMAT) + toml_entry("game", rules.game)
    preset = toml_entry("preset", rules.preset, "The rules to start from. Each key below overrides it.")
    return "\n".join([header, preset, *rules._toml_entries()])


def not_played(rule: str) -> InputError:
    return InputError(f"Some tables play {rule}, but that is not played in tricklab.")


def expect(kind: type[Kind], rules: object) -> Kind:
    if not isinstance(rules, kind):
        raise InputError(f"Give the rules as sims.{kind.__name__}(...), not {quote(rules)}.")
    return rules


def stored_rules(kind: type[Kind], stored: Mapping[str, Any]) -> Kind:
    """From a `to_dict` of any release. A key that has been added since is off, whatever the preset now says."""
    unheard_of = kind.presets.get(stored.get("preset", ""), {}).keys() - stored.keys()
    defaults = kind.model_construct(preset="").to_dict()
    return kind.from_dict({**{key: defaults[key] for key in unheard_of}, **stored})


def house_rules(rules: Rules) -> list[HouseRule]:
    """Every key but the preset, with its value, meaning and choices."""
    values = rules.to_dict()
    kind = type(rules)
    return [
        HouseRule(key, values[key], field.description or "", _choices(kind, key))
        for key, field in kind.model_fields.items()
        if key != "preset"
    ]


def label_of(rules: Rules, key: str) -> str:
    """A key's value in short: its name, if it has one."""
    return getattr(getattr(rules, key), "name", None) or spelled(rules.to_dict()[key])


def spelled(value: object) -> str:
    """A rule's value as a user types it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Mapping):
        return ",".join(f"{key}:{spelled(item)}" for key, item in value.items())
    return ",".join(map(spelled, value)) if isinstance(value, list | tuple) else str(value)


def _choices(kind: type[Rules], key: str) -> str:
    extra = kind.model_fields[key].json_schema_extra
    return str(extra["choices"]) if isinstance(extra, dict) else ""
