"""Scoring formulas, against a reader of this file's own that works by recursive descent."""

import operator
import re
from fractions import Fraction

from tricklab.sims.oh_hell import formula

from .noise import Trial, mangled

SUMS = {"+": operator.add, "-": operator.sub}
PRODUCTS = {"*": operator.mul, "/": operator.truediv, "//": operator.floordiv, "%": operator.mod}
TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne}
FUNCTIONS = {"min": min, "max": max, "abs": abs}
NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?"


class Reader:
    """Each method gives a function of the variables, so that a branch not taken is not worked out."""

    def __init__(self, text):
        text = re.sub("[\u200b\ufeff]", "", text).replace("５", "5").replace("**", "^")
        text = re.sub("[²⁴]+", lambda run: f"^({run[0].translate(str.maketrans('²⁴', '24'))})", text)
        self.words = [*re.findall(rf"{NUMBER}|min|max|abs|and|or|if|else|//|[<>=!]=|\S", text), ""]
        self.whole = self.choice()
        self.take("", needed=True)

    def take(self, *wanted, needed=False):
        if self.words[0] in wanted:
            self.last = self.words.pop(0)
            return self.last
        assert not needed, f"accepted, though {wanted} should come before {self.words[:5]}"
        return None

    def choice(self):
        yes = self.joined("or", any, lambda: self.joined("and", all, self.test))
        if not self.take("if"):
            return yes
        test = self.joined("or", any, lambda: self.joined("and", all, self.test))
        self.take("else", needed=True)
        no = self.choice()
        return lambda v: yes(v) if test(v) else no(v)

    def joined(self, word, join, part):
        parts = [part()]
        while self.take(word):
            parts.append(part())
        return parts[0] if len(parts) == 1 else lambda v: Fraction(join([each(v) for each in parts]))

    def test(self):
        sides, tests = [self.chain(SUMS, self.product)], []
        while sign := self.take(*TESTS):
            tests.append(TESTS[sign])
            sides.append(self.chain(SUMS, self.product))
        if not tests:
            return sides[0]
        return lambda v: Fraction(all(test(a(v), b(v)) for test, a, b in zip(tests, sides, sides[1:], strict=False)))

    def chain(self, signs, part):
        found = part()
        while sign := self.take(*signs):
            found = applied(signs[sign], found, part())
        return found

    def product(self):
        return self.chain(PRODUCTS, self.side_by_side)

    def side_by_side(self):
        """As in `2d`, which binds more tightly than a division before it."""
        found = self.signed()
        while self.words[0] in (*formula.VARIABLES, *FUNCTIONS, "("):
            found = applied(operator.mul, found, self.signed())
        return found

    def signed(self):
        if sign := self.take(*SUMS):
            return applied(operator.neg if sign == "-" else operator.pos, self.signed())
        base = self.atom()
        if not self.take("^"):
            return base
        power = self.signed()
        assert self.last == ")" or self.words[0] not in (*formula.VARIABLES, *FUNCTIONS, "("), (
            "the power could end in two places"
        )
        return applied(operator.pow, base, power)

    def atom(self):
        if name := self.take(*formula.VARIABLES):
            return lambda v: Fraction(v[name])
        if re.fullmatch(NUMBER, self.words[0]):
            number = Fraction(self.take(self.words[0]))
            return lambda v: number
        function = self.take(*FUNCTIONS)
        self.take("(", needed=True)
        parts = [self.choice()]
        while function and self.take(",") and self.words[0] != ")":
            parts.append(self.choice())
        self.take(")", needed=True)
        return applied(FUNCTIONS[function], *parts) if function else parts[0]


def applied(function, *parts):
    return lambda v: Fraction(function(*(part(v) for part in parts)))


def written(chance, depth):
    if not depth:
        return chance.choice([*formula.VARIABLES, "0", "1", "2", "10", "0.5", "3b", "15d"])
    one, other, third = (written(chance, chance.randrange(depth)) for _ in range(3))
    forms = ["{} + {}", "{}-{}", "{} * {}", "({}) / ({})", "({}) // ({})", "({}) % ({})", "-({})", "({})^2", "({})²"]
    forms += [
        "d({} + 1)",
        "min({}, {})",
        "max({},{})",
        "abs({})",
        "({} if {} >= 2 else {})",
        "({} < {} and {})",
        "({})({})",
    ]
    return chance.choice(forms).format(one, other, third)


def trial(chance):
    text, values = written(chance, chance.randint(0, 3)), {name: chance.randint(0, 10) for name in formula.VARIABLES}
    if is_spoilt := chance.random() < 0.75:
        text = mangled(chance, text)

    def check(function):
        reader = Reader(text)
        try:
            value = function(values)
        except ArithmeticError:  # the score table turns this into a refusal
            return
        assert abs(value - reader.whole(values)) < 1e-9, f"{value} for {values}"

    return Trial(text, formula.parse, check, not is_spoilt and len(text) <= formula.MOST_CHARACTERS)
