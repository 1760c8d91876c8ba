<TEI><text><body><div><head>The Ledger</head><p>The harbour master kept a conspicuous<lb/>
ledger of every vessel that had come in<lb/>
on the flood and gone out on the ebb,<lb/>
and he would show it to anyone who<lb/>
asked. It was a well-known failing of<lb/>
his that he could not close it again.</p><p>“Is the ferry late?” asked Zoë. Nobody<lb/>
on the quay looked up, and the _naïve_<lb/>
clerk went on with his sums until the<lb/>
light had left the window and the café<lb/>
had shut.</p><p>By noon the fog had lifted from the<lb/>
sound. We counted the boats, and counted<lb/>
them again, and found that there was one<lb/>
more than there had been the night<lb/>
before.</p><p><choice>
 <sic>teh</sic>
 <corr>The</corr>
</choice> har<lb break='no'/>
bour <subst>
<del>lamp</del>
<add>light</add>
</subst>s.</p><list><item>a rope</item></list><table><row><cell>Ebb</cell><cell>Flood</cell></row></table><u who='#a'>Go.</u><u who='#b'>No.</u></div></body></text></TEI>