"""Small texts of our own, in which people speak."""

STORY = """Mary Hale stood at the door and watched the boats. Warren came up the path.

"The tide has turned," said Mary.

"So it has," said Warren.

"Will the boats get in before dark?"

"They will if the wind holds."

"And if it drops?" asked Miss Hale.

"Then they must row for it."

Mrs. Dunn had come out of the kitchen with the child, and stood wiping her hands.

"I shall light the lamp," said Mrs. Dunn.

"Thank you," said Polly. "It is a kind thought."

"It is only oil."

"Light it, then," said Warren, and went down to the quay.
"""

DIALOGUE = """He found her at the gate when it was late,
And stood a while before he found his tongue.
“You will take cold,” he said. “Come in, now, Ruth.”
She kept her eyes upon the empty road.
“I heard a cart,” she said. “I know I did.”
“There was no cart. There has been none since noon.”
“You never listen when there is a sound.”
He set the lantern down upon the wall.
“I listen, Ruth. I hear the river run.”
“Then you can stand and hear it by yourself.”
She drew the shawl about her, and went in,
And he stayed on until the wick burned low.
“There was no cart,” he told the dark again.
"""

PLAY = """THE TOLL

ACT I

SCENE I. The bridge.

KEEPER.
No wheel shall cross until the toll is paid,
And none shall pay me in a foreign coin.

PEDLAR.
I have no coin, but I have pins and thread.
I have no coin, but I have tales to tell.

KEEPER.
A tale will never mend a broken plank.

WIDOW.
Then take my penny, and let both go by.

SCENE II. The far bank.

PEDLAR.
I owe you, mistress, more than I can say.

WIDOW.
You owe a penny. Say it, and have done.

KEEPER.
And so they go, and leave me with the rain.
"""

FRAMED = """CHAPTER I

I came to the inn at dusk, and Nelly brought the lamp. The rain had not stopped since noon.

"You are wet through, Mr. Lock," said Nelly.

"Who lived in the house on the hill?" I asked.

CHAPTER II

In those days I was a maid at the house. Catherine had the room over the porch.

"Shut the window, Nelly," said Catherine.

"It is shut," I answered.

"Then light the fire," said Catherine.

She died that winter, and left a daughter.

CHAPTER III

The child grew tall, and would not stay indoors. Hareton kept the horses.

"Saddle the pony," said Catherine.

"It is lame," said Hareton.

"Then I shall walk."

"You will not get far."

"Far enough," said Catherine.

CHAPTER IV

The lamp had burned low by then, and I went up to bed. In the morning I paid and rode on.
"""

TWO_GALES = """Tom Gale had a boat, and so had Harry Gale.

"It is late," said Tom Gale.

"So it is," said Mrs. Tapp.

Nobody stirred for an hour.

"I am off," said Harry Gale.

"Good night," said Mrs. Tapp.

The fire burned down.

"I forgot my hat," said Gale."""
