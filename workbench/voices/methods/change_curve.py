"""The paper's method."""

import numpy as np

from workbench.arrays import standardised
from workbench.curve import peaks
from workbench.voices.reasons import largest_changes
from workbench.voices.switches import Switch, place_of_token
from workbench.voices.task import Found, Method, Task


class ChangeCurve(Method):
    """A switch at each peak of the curve, as strong as the peak is high."""

    label, names_voices = "The paper's curve", False
    account = (
        "Switches of voice are the peaks of the change curve of Brooke, Hammond and Hirst (2012)"
    )

    def find(self, task: Task) -> Found:
        curve, window, found = task.curve, task.window, peaks(task.curve, task.spacing)
        ranked = found[np.argsort(-curve[found], kind="stable")][: task.settings.top]
        changes = np.zeros((len(ranked), len(task.measures)), dtype=np.float32)
        for column, measure in enumerate(task.measures):
            scores = standardised(measure.over_windows(window))
            changes[:, column] = scores[ranked] - scores[ranked - window]
        switches = [
            Switch(
                *place_of_token(task.tokens, peak),
                strength=round(float(curve[peak] / curve[ranked[0]]), 4),
                rank=row + 1,
                reasons=tuple(largest_changes(task.measures, changes[row])),
                sides=((peak - window, peak), (peak, peak + window)),
                changes=changes[row],
            )
            for row, peak in enumerate(ranked.tolist())
        ]
        return Found(sorted(switches, key=lambda switch: switch.token), task.measures)
