"""Does a poem's first third have the same switches alone as within the whole?

`python -m benchmarks.steadiness` takes the anthology's eleven longest poems, and five others
from the catalogue.
"""

import pandas as pd

from workbench import find_voices, read

OTHERS = ("coming-of-arthur", "fra-lippo-lippi", "lilacs", "mauberley", "waste-land")


def compared(poem):
    end = poem.lines[len(poem.lines) // 3][1]
    whole = {switch.offset for switch in find_voices(poem).switches if switch.offset < end}
    alone = {switch.offset for switch in find_voices(poem.cut((0, end))).switches}
    return {"in both": len(whole & alone), "in either": len(whole | alone)}


if __name__ == "__main__":
    volume = read("english-verse")
    longest = sorted(map(volume.cut, volume.works), key=lambda poem: -len(poem.string))[:11]
    table = pd.DataFrame({poem.title: compared(poem) for poem in [*longest, *map(read, OTHERS)]}).T
    table.loc["all"] = table.sum()
    print(table.assign(share=table["in both"] / table["in either"]).round(2).to_string())
