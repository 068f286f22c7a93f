from typing import NamedTuple


class Figure(NamedTuple):
    measure: str
    ours: str
    baseline: str
    result: str
    target: str
    met: bool
    required: bool = False


def ratio(measure, ours, baseline, unit, at_most, required=False):
    def shown(value):
        return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"

    times = ours / baseline
    target = f"<= {at_most:.2f}x"
    return Figure(
        measure, shown(ours), shown(baseline), f"{times:.2f}x", target, times <= at_most, required
    )


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
