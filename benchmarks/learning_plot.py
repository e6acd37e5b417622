"""Draws the learning curve as SVG."""

WIDTH, HEIGHT = 640, 340
LEFT, RIGHT, TOP, BOTTOM = 64, 500, 24, 284
COLOURS = ("#0b62a4", "#b35900")
STEP = 0.01


def plot(counts, curves, aim):
    """`curves` gives, by name, the F1 after each of `counts` corrections. `aim` is drawn as a dashed line."""
    figures = [aim, *(figure for curve in curves.values() for figure in curve)]
    low, high = int(min(figures) / STEP), int(max(figures) / STEP) + 1

    def x(count):
        return round(LEFT + (RIGHT - LEFT) * count / counts[-1], 1)

    def y(figure):
        return round(BOTTOM - (BOTTOM - TOP) * (figure / STEP - low) / (high - low), 1)

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>']
    for figure in (tick * STEP for tick in range(low, high + 1)):
        parts.append(f'<path d="M{LEFT} {y(figure)}H{RIGHT}" stroke="#ddd"/>')
        parts.append(_text(LEFT - 8, y(figure) + 4, f"{figure:.2f}", "end"))
    parts += [_text(x(count), BOTTOM + 20, count, "middle") for count in counts]
    parts.append(_text((LEFT + RIGHT) / 2, BOTTOM + 44, "Corrections in a workspace", "middle"))
    parts.append(f'<g transform="rotate(-90)">{_text(-(TOP + BOTTOM) / 2, 18, "Macro F1", "middle")}</g>')
    parts.append(f'<path d="M{LEFT} {y(aim)}H{RIGHT}" stroke="#666" stroke-dasharray="5 4"/>')
    parts.append(_text(RIGHT + 10, y(aim) + 4, "aim"))
    taken = float("-inf")
    for colour, (name, curve) in zip(COLOURS, sorted(curves.items(), key=lambda each: -each[1][-1]), strict=True):
        points = [(x(count), y(figure)) for count, figure in zip(counts, curve, strict=True)]
        line = " ".join(f"{across},{down}" for across, down in points)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{across}" cy="{down}" r="3.5" fill="{colour}"/>' for across, down in points]
        taken = max(points[-1][1], taken + 16)
        parts.append(_text(RIGHT + 10, taken + 4, name, colour=colour))
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" '
        'font-family="sans-serif" font-size="13"><title>Macro F1 by the number of corrections</title>'
    )
    return "\n".join([head, *parts, "</svg>\n"])


def _text(x, y, text, anchor="start", colour="#222"):
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{text}</text>'
