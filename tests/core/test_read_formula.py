"""Formulas as people write them are read rightly, or refused with the line and the cause."""

import gzip
import random
import re
from fractions import Fraction

import pytest

from core.dnf_exact import exact_count
from core.errors import InputError
from core.readers.formula import parse_formula, read_formula
from tests.reference import public_file

CLEAN = "p dnf 3 2\n1 -2 0\n3 0\n"


def read(text):
    return read_formula(text.encode())


def test_the_public_file():
    formula = read_formula(public_file("files/dnf-model-counting-test.dnf").read_bytes()).content
    assert (formula.n, formula.m, len(formula.used_variables)) == (32, 19, 27)
    assert exact_count(formula).chance == Fraction(43675, 1048576)
    assert exact_count(formula).count == 178892800
    assert float(formula.total_size) == pytest.approx(220200960, rel=1e-12)


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(CLEAN.encode()),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        *map(
            str.encode,
            [
                CLEAN.replace(" ", "\t"),
                CLEAN.replace("-", "−").replace(" ", "\xa0"),
                CLEAN + "%\n0\n\n",
                "c 公式 1 2 0\n\n  P DNF  3 2 \ncomment\n +1 -2 0 # first\n\n3 0",
                "p dnf 3 2\n1\n-2 0 3 0\n",
                "x1 & !x2 | x3",
                "# mine\n(x₁ ∧ ¬x₂)\n∨ (x₃)\n",
                "X1 AND NOT X2 OR X3",
                "（x1 && ~x2）|| !!x3 || false",
                r"((x_1 \land \neg x_2 & true) \lor x_3)",
                "c and not p or w",
            ],
        ),
    ],
)
def test_the_same_formula_however_it_is_saved(data):
    reading = read_formula(data)
    assert (reading.content.n, reading.content.clauses) == (3, [[1, -2], [3]])
    assert reading.summary == "3 variables, 2 clauses of 1 to 2 literals."


@pytest.mark.parametrize(
    ("text", "count", "remark"),
    [
        ("p dnf 3 2\n1 -1 0\n2 2 3 0", 2, "1 clause that can never hold"),
        ("p dnf 2000 2\n1 0\n2 0", 3 * 2**1998, "(2 used)"),
        ("p dnf 4 0", 0, "0 clauses"),
        ("p dnf 4 1\n0", 16, "empty clause"),
        ("p cnf 2 1\n1 2 0", 1, "read as a DNF"),
        ("1 2 0\n-3 0", 5, "no “p dnf” header"),
        ("p dnf 2 1\n1 2", 1, "cut short"),
        ("p dnf 2 1\nc ind 1 0\n1 0", 2, "projection is ignored"),
        ("p dnf 1 1\nw -1 1/4\n1 0", Fraction(3, 4), "chance that j is false"),
        ("p dnf 2 1\nw 1 1 / 3\nw 2 0.25 0\n1 -2 0", Fraction(1, 4), "2 weights"),
        ("p dnf 1 1\n1 0\nc p weight 1 .3 0\nc p weight -1 .7 0", Fraction(3, 10), "probability"),
        ("p dnf 1 1\nw 1 0\n1 0", 0, "never hold"),
        ("x1 & x4", 4, "4 variables (2 used)"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_counts_and_remarks(text, count, remark):
    assert exact_count(read(text).content).count == count
    assert remark in read(text).summary


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("c a\np dnf 2 2\n1 0\n\n2 -3 0", "Line 5: variable 3 is used, but the header declares 2"),
        ("c a\np dnf 2 3\n1 0\n2 0", "Line 2: the header declares 3 clauses, but there are 2"),
        ("p dnf 2 2\n1\n2 0", "Line 2: the clause is not closed by 0"),
        ("1 2 0\n1 -2\n3 0", "Line 2: the clause is not closed by 0"),
        ("p dnf 2 1\n\n1.5 2 0", "Line 3: “1.5” is not a literal"),
        ("p dnf 2 1\n1-2 0", "Line 2: “1-2” is not a literal"),
        ("p dnf 2 1\n4294967297 0", "Line 2: “4294967297”"),
        ("p dnf 2\n1 0", "Line 1: the header should be"),
        (CLEAN + CLEAN, "Line 4: a second header"),
        ("p dnf 99999999999 1\n1 0", "Line 1: 99,999,999,999 variables are over the limit"),
        ("p dnf 1 99999999999\n1 0", "clauses are over the limit"),
        ("999999999 0", "Line 1: variable 999999999 is used, but the limit"),
        ("My formula\n" + CLEAN, "Line 1: “My formula” is no clause"),
        (CLEAN + "w 1 3/2", "Line 4: a weight is a chance"),
        (CLEAN + "w 1 1/0", "Line 4: “1/0” divides by zero."),
        (CLEAN + "w 4 1/2", "Line 4: variable 4 has a weight"),
        (CLEAN + "w 0 1/2", "Line 4: a weight should look like"),
        (CLEAN + "w 1 1/2\nw 1 1/3", "Line 5: literal 1 was given another weight on line 4"),
        (CLEAN + "w 1 1/2\nw -1 1/3", "Line 5: the weights of 1 and -1 do not add up to 1"),
        ("a & b\nc & d", "Line 2, character 1: expected AND or OR, but found “c”"),
        ("a &\n", "Line 1, character 4: expected a variable such as x1, but the formula ends"),
        ("(a | b) & c", "not a DNF"),
        ("!(a & b)", "De Morgan"),
        ("(a & b", "closing bracket"),
        ("(" * 5000, "deep"),
        ("x99999999999", "past the limit"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals_name_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text)


def test_names_are_kept():
    assert str(parse_formula("x0 & !雨 | x1")) == "(x0 ∧ ¬雨) ∨ x1"
    assert read("a & !b").preview == (("Clause", "Literals"), ("1", "a ∧ ¬b"))


def test_any_damage_ends_in_a_formula_or_a_refusal():
    rng, outcomes = random.Random(1), set()
    samples = [
        CLEAN,
        "c x\np dnf 2 1\nw 1 1/3\n1 2 0\n",
        "1 2 0\n",
        "(x1 & !x2) | x3",
        "a or not b",
    ]
    pieces = [
        *"0123 \n\r\t-+/.%#()&|!¬cpwxe\0\x1c\x85\u2028٣²é",
        "9" * 30,
        "1e-999",
        "true",
        "false",
    ]
    for _ in range(4000):
        text = rng.choice(samples)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(["", *pieces]) + text[at + rng.randrange(3) :]
        try:
            formula = read_formula(
                text.encode() if rng.random() < 0.97 else rng.randbytes(9)
            ).content
        except InputError:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert all(0 < abs(literal) <= formula.n for literal in formula.literals)
    assert outcomes == {"read", "refused"}
