"""The paper's method."""

from functools import cache, partial
from itertools import pairwise

import numpy as np

from workbench.arrays import Floats, standardised
from workbench.curve import peaks
from workbench.text.segments import Segment
from workbench.voices.methods.method import Findings, Method, Task
from workbench.voices.switches import Switch


class ChangeCurve(Method):
    """A switch at each peak of the curve, as strong as the peak is high."""

    label, names_voices = "The paper's curve", False
    account = (
        "Switches of voice are the peaks of the change curve of Brooke, Hammond and Hirst (2012)"
    )

    def find(self, task: Task) -> Findings:
        tokens, curve, window = task.tokens, task.curve, task.window
        found = peaks(curve, task.spacing)
        ranked = found[np.argsort(-curve[found], kind="stable")][: task.settings.top]

        # Worked out for all the switches at once, and only when one is explained.
        @cache
        def all_changes() -> Floats:
            columns = (standardised(measure.over_windows(window)) for measure in task.measures)
            return np.array([c[ranked] - c[ranked - window] for c in columns], dtype=np.float32).T

        def changes_at(row: int) -> Floats:
            changes: Floats = all_changes()[row]
            return changes

        cuts = [0, *tokens.starts[np.sort(ranked)].tolist(), len(tokens.text.string)]
        segments = [Segment(*span) for span in pairwise(cuts)]
        heights, rows = (curve[ranked] / curve[ranked[:1]]).tolist(), np.argsort(ranked).tolist()
        switches = [
            Switch(
                segment=segment,
                token=peak,
                strength=round(heights[row], 4),
                rank=row + 1,
                tokens=tokens,
                sides=((peak - window, peak), (peak, peak + window)),
                measures=task.measures,
                find_changes=partial(changes_at, row),
            )
            for segment, row, peak in zip(segments[1:], rows, ranked[rows].tolist(), strict=True)
        ]
        return Findings(segments, switches, task.measures)
