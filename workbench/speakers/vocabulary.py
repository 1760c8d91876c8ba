"""The English words that tell who speaks. A gender is 1 for a woman, -1 for a man, or else 0."""

from workbench.text.words import word_set


def _gendered(women: str, men: str, either: str) -> dict[str, int]:
    listed = {1: women, -1: men, 0: either}
    return {word: gender for gender, words in listed.items() for word in words.split()}


TITLES = _gendered(
    """mrs miss ms lady madame madam mme mademoiselle mlle dame mistress aunt auntie sister mother
    queen princess duchess countess baroness frau fräulein signora señora doña granny widow
    grandmother""",
    """mr mister sir lord master monsieur m herr signor señor don uncle brother father king prince
    duke count earl baron squire captain capt colonel col general major admiral lieutenant sergeant
    reverend rev bishop parson inspector constable grandfather""",
    "dr doctor professor prof judge cousin nurse st saint",
)
PARTICLES = word_set("de des du la le van von der den di da")
PRONOUNS = _gendered("she her herself", "he him his himself", "i me my myself")
PERSONS = _gendered(
    """woman lady girl maid maiden lass dame damsel mother mamma mama wife daughter sister aunt
    niece widow bride mistress hostess landlady matron housekeeper nurse queen princess duchess
    ladyship grandmother waitress nymph goddess witch""",
    """man gentleman boy lad youth fellow father papa husband son brother uncle nephew bridegroom
    master host landlord king prince duke lord lordship knight squire priest vicar parson monk
    waiter butler footman soldier sailor captain colonel general count policeman grandfather""",
    """child stranger friend companion visitor guest cousin servant doctor other latter
    neighbour lover""",
)
_NICKNAMES = """william bill billy; richard dick; robert bob bobby; john jack johnny; james jim
    jimmy jem; henry harry hal; edward ned ted teddy; charles charlie charley; jacob jake; michael
    mike; joseph joe; thomas tom tommy; anthony tony; francis frank; elizabeth lizzy lizzie beth
    betty bess bessie bessy betsy; margaret meg peggy maggie madge; mary molly polly; anne ann nancy
    annie; catherine katherine katharine kate kitty cathy; frances fanny; sarah sally; helen ellen
    eleanor nell nelly; dorothy dorothea dolly; martha patty; charlotte lottie; cecilia sissy"""
FULL_NAMES = {name: group.split()[0] for group in _NICKNAMES.split(";") for name in group.split()}
