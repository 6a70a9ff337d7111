from chapter_code.voting import NOISE, failure


def risk(style):
    figure = style.figure(height=2.8)
    axes = figure.subplots()
    copies = range(1, 16, 2)
    for noise in (2 * NOISE, NOISE, NOISE / 2):
        axes.semilogy(copies, [failure(n, noise) for n in copies], "o-", label=f"{noise:.0%} noise")
    axes.set(xlabel="Copies", ylabel="Chance of a wrong vote", xticks=copies)
    axes.legend()
    return figure
