"""One line of the table."""

from dataclasses import dataclass

HEADINGS = "", "Ours", "Baseline", "Figure", "Target", ""


@dataclass(frozen=True)
class Row:
    name: str
    ours: str
    baseline: str
    figure: float  # what the target is about
    at_most: float | None = None
    at_least: float | None = None
    unit: str = "×"
    chance: float = 0.0  # how high the figure can come when both sides are really the same

    @property
    def is_met(self) -> bool:
        if self.at_most is not None:
            return self.figure <= self.at_most
        return self.figure >= self.at_least

    @property
    def verdict(self) -> str:
        if self.is_met:
            return "met"
        return "tied" if self.figure < self.chance else "MISSED"

    @property
    def cells(self) -> tuple[str, ...]:
        target = f"≥ {self.at_least:g}" if self.at_most is None else f"≤ {self.at_most:g}"
        figure = f"{self.figure:.3g}{self.unit}"
        return self.name, self.ours, self.baseline, figure, target + self.unit, self.verdict


def print_table(rows: list[Row]) -> None:
    table = [HEADINGS, *(row.cells for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        print("  ".join(map(str.ljust, cells, widths)).rstrip())
