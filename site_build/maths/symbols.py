"""What TeX's commands are to a reader of numbers. A test holds the symbols against KaTeX."""


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


# A minus after one of these, or after a closing bracket, subtracts. After all else it is a sign.
OPERANDS = _commands("""
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu
    nu xi omicron pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega digamma
    Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega varGamma varDelta varTheta varLambda
    varXi varPi varSigma varUpsilon varPhi varPsi varOmega aleph beth ell hbar hslash imath jmath
    wp Re Im infty infin emptyset varnothing partial nabla top bot prime R N Z Bbbk square Box
""")
DOTS = _commands("dots ldots cdots dotsc dotsb dotsm dotso vdots ddots")
CLOSING = _commands("rangle rfloor rceil rbrace rvert rVert rrbracket rgroup }")
BARS = _commands("| vert Vert") | {"|"}
SIGNS = {
    f"\\{name}": sign
    for sign, names in {
        "×": "times", "·": "cdot cdotp", "÷": "div", "%": "%", "$": "$", "£": "pounds",
        "¥": "yen", "±": "pm mp", "≈": "approx simeq approxeq", "=": "coloneqq",
        "≠": "ne neq", "<": "lt", ">": "gt", "≪": "ll", "≫": "gg",
        "≤": "le leq leqslant", "≥": "ge geq geqslant",
        "∈": "in notin", "→": "to rightarrow", "∑": "sum prod int iint oint bigcup bigcap lim",
        "⇒": "implies iff Rightarrow Leftrightarrow Longrightarrow Longleftrightarrow therefore",
        "≡": "equiv bmod pmod mod pod", "[": "lbrack", "]": "rbrack", "⦃": "{ lbrace",
        "\u2009": ", thinspace", " ": "; : > space enspace medspace thickspace",
        "\t": "quad qquad", "\n": "cr newline",
    }.items()
    for name in names.split()
} | {"\\ ": " ", "\\\n": " ", "~": " ", "*": "×"}  # fmt: skip
FONTS = _commands("""
    mathbf mathit mathsf mathtt mathbb mathcal mathscr mathfrak mathnormal boldsymbol bm pmb Bbb
""")
# These change only how their argument, or what follows them, looks.
STYLES = FONTS | _commands("""
    bf it rm sf tt cal displaystyle textstyle scriptstyle scriptscriptstyle boxed cancel
    bcancel xcancel underline tiny scriptsize footnotesize small normalsize
    large Large LARGE huge Huge limits nolimits nonumber notag hline hdashline mathstrut smash
    allowbreak nobreak negthinspace ! mathord mathclap mathllap mathrlap substack
    big Big bigg Bigg bigl Bigl biggl Biggl bigm Bigm biggm Biggm middle
""")
BRACES = _commands("underbrace overbrace")
OPENS = _commands("left")
CLOSES = _commands("right bigr Bigr biggr Biggr")
ACCENTS = _commands("overline bar hat widehat tilde widetilde vec dot ddot check")
WORDS = _commands("text textrm textbf textit texttt textsf textnormal textup emph hbox fbox mathrm")
FRACTIONS = _commands("frac dfrac tfrac cfrac")
TWO_PARTS = _commands("binom dbinom tbinom overset underset stackrel")
FUNCTIONS = _commands("min max sup inf lim log ln exp sin cos tan det dim gcd arg deg ker")
OPERATORS = _commands("operatorname mathop mathbin mathrel mathpunct mathopen")
# The digits in these are names. They are shown, but are not read.
NAMES = _commands("tag ce tbref")
# How many arguments come first that are not shown: colours, sizes and the like.
UNSHOWN = {
    **dict.fromkeys(_commands("color textcolor colorbox series hspace raisebox htmlClass"), 1),
    **dict.fromkeys(_commands("phantom hphantom vphantom htmlData"), 1),
    **dict.fromkeys(_commands("fcolorbox rule"), 2),
    "\\genfrac": 4,
}
LENGTHS = _commands("kern mkern mskip hskip above")
COLUMNS_FIRST = ("array", "darray", "subarray", "alignat", "alignat*", "alignedat")
