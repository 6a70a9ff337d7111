"""The chapter's own boxes, and what students type in them."""

import json
import re
from html import unescape

from site_build.questions.judge import judge

# By the name under which released books saved the answer: what is right, wrong, and not judged.
TYPED = {
    "fdef55e2fd92ee5b36d9": (
        "C=1, B=0.5, A=0.25|A is 0.25, B is 0.5 and C is 1|a=0,25 b=0,5 c=1|A=0.25,B=0.5,C=1"
        "|V(A) = 1/4; V(B) = 1/2; V(C) = 1|V_A=.25 V_B=.5 V_C=1|0.25 (A), 0.5 (B), 1 (C)"
        "|A is worth 0.25, B is worth 0.5 and C is worth 1.|C, B, A = 1, 0.5, 0.25|0,25; 0,5; 1"
        "|Ａ＝０．２５，Ｂ＝０．５，Ｃ＝１|A = 0,25 ; B = 0,5 et C = 1|0.25、0.5、1|0.5^2, 0.5, 1"
        "|{'A': 0.25, 'B': 0.5, 'C': 1.0}|cell A -> 0.25, cell B -> 0.5, cell C -> 1|0,25 0,5 y 1"
        "|V*(A)=0.25, V*(B)=0.5, V*(C)=1|A 0.25 B 0.5 C 1|[0.25 0.5  1.  ]|VA=0.25, VB=0.5, VC=1"
        "|1, 0.5, 0.25 (C, B, A)|0,25; 0.5; 1",
        "C=0.25, B=0.5, A=1|1, 0.5, 0.25|C, B, A = 0.25, 0.5, 1|0.25 (C), 0.5 (B), 1 (A)"
        "|0.25, 0.5, 1 for C, B, A",
        "C=0.25, 0.5, 1|A=0.25, A=0.5, C=1|X=0.25, Y=0.5, Z=1|A=0.25, B=0.5|A≥0.25, B=0.5, C=1"
        "|A is not 0.25, B is 0.5, C is 1|0.25, 0.5, 1 from right to left|V1=0.25, V2=0.5, V3=1",
    ),
    "9901cc7753a764a0e203": (
        "k ≥ 7|k>=7|7 ≤ k|at least 7|7 or more|7 sweeps|seven sweeps|n = 7 iterations|7次"
        "|7 full sweeps|after 7 sweeps|k_min = 7",
        "6|6.32|k ≥ 6|8 sweeps",
        "k ≤ 7|k > 7|k < 7|at most 7|7 or fewer|7 ≥ k|more than 7|6 or 7|6-7|not 7|7 hours"
        "|7 at most|max 7",
    ),
    "cea6b66eebf90980d347": (
        "-2.125, -2.156|-2,125; -2,15625|state 1: -2.16, state 0: -2.13|V(0)=-2.125, V(1)=-2.156"
        "|V0 = −2.12 V1 = −2.16|0: -2.125, 1: -2.156|s₁=-2.156, s₀=-2.125|-17/8 -69/32"
        "|-2.125 in state 0 and -2.156 in state 1|V[0] = -2.125, V[1] = -2.15625",
        "V(1)=-2.125, V(0)=-2.156|2.125, 2.156|-2.125, -2.125",
        "V(1)=-2.125, V(2)=-2.156|state 0 - 2.125, state 1 - 2.156",
    ),
    "9a2bde1b756f95757808": (
        "~59|≈ 59|about 59 moves|59.43|59,4|59.42|ca. 59|约59步|It needs about 59 steps on average",
        "58.5|58.6|59.5|60|-59|59.9",
        "59, value iteration|59-60|over 59",
    ),
    "4ce27f7277c17336d3e6": ("Q = -1|Q(1, down) = -1|still −1|minus one", "99|1", "Q(2, up) = -1"),
    "7b9e8c870617a09ffed5": ("x = -22|V(3) = −22|v_3=-22|-21.9999", "22|-21.9", "V(2) = -22"),
    "ea89a4aef4bc7a6249fb": (
        "21^3, 21^10|21³ and 21¹⁰|21**3 21**10|9,261; 1.7 × 10^13|9.261; 1,67e13|9 261; 1,7·10¹³"
        "|10 sites: 21^10, 3 sites: 21^3|21^3 = 9261, 21^10 ≈ 1.7e13|21*21*21, 16.7 trillion"
        "|9261 for three sites and 16,679,880,978,201 for ten sites|9261, 17,000,000,000,000"
        "|9261 states, 1.7e13 states",
        "21^10, 21^3|20^3, 20^10|10 sites: 21^3, 3 sites: 21^10|9260, 21^10",
        "21^3|9^9^9, 1",
    ),
    "d3fbd34a79d3b4867aca": (
        "1.6708, 0|rest 0, study 1.67|A(study)=1.67, A(rest)=0|10.5732 - 8.9024, 0|1,67 und 0"
        "|studying: +1.67; resting: zero|A(Fresh, study) = 1.671, A(Fresh, rest) = 0",
        "rest 1.67, study 0|0, 1.67|1.67, -1.67",
        "work 1.67, play 0",
    ),
    "efab77415c22c47300aa": ("9|0.9 × 10|9 apart|distance = 9|d = 9", "10|8.99", "(9, 9)"),
    "a36ca46cf89ceca71a48": (
        "0.10|0,099|≤ 0.099|±0.099|error <= 0.099|at most 0.099|99*0.001|max error 0.099"
        "|0.099 at most",
        "0.001|0.09|0.11",
        "≥ 0.099",
    ),
    "79301191d2d6a811e95d": ("γ ≤ 0.5|up to 1/2|gamma = 0,5|\\gamma \\le 0.5", "0.9", "γ ≥ 0.5"),
    "097a491b0513a0a12f74": (
        "0,4,8|cells 8, 4 and 0|0, 4 or 8|{0, 4, 8}|cell 0, cell 4, cell 8",
        "0, 4, 5|4, 4, 8",
        "0, 8|not 0, 4, 8",
    ),
    "1bd623c62cd1e9d5a254": (
        "row 1, column 2|(1,2)|1 2|col 2 row 1|r=1, c=2|cell (1, 2)|(column, row) = (2, 1)"
        "|row1 col2",
        "column 1, row 2|(2, 1)|(column, row) = (1, 2)",
        "x=1, y=2|Spalte 1, Zeile 2|1.2",
    ),
    "97767d1a22d832dd7a4b": (
        "-0.04/(1-0.9)|−0,4|-0.04 / (1 - 0.9) = -0.4|V(start) = -0.4",
        "0.4",
        "",
    ),
    "798f59043a787a40008a": ("0.64|step cost 0,64|cost = .64", "0.65|-0.64", "slip = 0.64"),
    "2fa076fafc62a98c822a": ("-0.1|step cost = −0,10", "0.1", "reward = -0.1"),
    "6a254aa524f38f56755a": ("0,286|28.6%|slip ≥ 0.286|at slip 0.286", "0.285|0.309", "≤ 0.286"),
}


def test_saved_answers_keep_their_boxes_which_judge_as_a_teacher_would(site):
    pages = "".join(path.read_text(encoding="utf-8") for path in site.glob("*/index.html"))
    setups = [json.loads(unescape(text)) for text in re.findall(r'data-answer="(.*?)"', pages)]
    keys = {setup["name"]: setup["key"] for setup in setups}
    assert all(key["names"] for key in keys.values())
    misjudged = [
        (typed, verdict, judgement)
        for name, cases in TYPED.items()
        for verdict, typings in zip(("right", "wrong", "unread"), cases, strict=True)
        for typed in typings.split("|")
        if (judgement := judge(typed, **keys[f"answer-{name}-1"])).verdict != verdict
    ]
    assert misjudged == []
