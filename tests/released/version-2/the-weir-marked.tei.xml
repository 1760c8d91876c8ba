<?xml version='1.0' encoding='UTF-8'?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt>
        <title>THE WEIR</title>
        <respStmt>
          <resp>Voices marked by</resp>
          <name>a</name>
        </respStmt>
      </titleStmt>
      <publicationStmt>
        <p>Exported from Style Workbench.</p>
      </publicationStmt>
      <sourceDesc>
        <p>THE WEIR</p>
      </sourceDesc>
    </fileDesc>
    <encodingDesc>
      <p>“THE WEIR” (prose (inferred), 8 paragraphs) was analysed with Style Workbench 0.2.0. Switches were found by its own model, fitted to spliced texts, and speakers by another, fitted to the Project Dialogism Novel Corpus (Vishnubhotla, Hammond and Hirst 2022) (method: recurring; detail: 0.5; window: 39; spacing: 19; distance: city-block; features: all-without-dynamic-gi; sentiment: vader; vectors: bundled; tagger: bundled). Repetitions were detected after Strommer (2011) (units: sentence, clause, paragraph, phrase; figures: epanaphora, epistrophe, symploce, anadiplosis, echo, epizeuxis, epanalepsis, polyptoton, polysyndeton, antimetabole; judge: model; all: False; min score: 0.5; min ngram: 1; min width: 2; max gap: 7). Their intent was judged by a model fitted to model-labelled examples. Against the reading by a, with k = 5 tokens, the switches have WindowDiff 0.03, Pk 0.03 and BD 0.06 (lower is better).</p>
    </encodingDesc>
    <profileDesc>
      <particDesc>
        <listPerson>
          <person xml:id="voice-1">
            <persName>Narrator</persName>
          </person>
          <person xml:id="voice-2">
            <persName>Martin Reeve</persName>
            <persName type="alias">Martin</persName>
          </person>
          <person xml:id="voice-3">
            <persName>Miss Hale</persName>
          </person>
          <person xml:id="voice-4">
            <persName>Nora</persName>
          </person>
        </listPerson>
      </particDesc>
    </profileDesc>
  </teiHeader>
  <standOff>
    <interpGrp type="figures">
      <interp xml:id="figure-1" corresp="#line-3">epanaphora on “i heard the”, 3 sentences, score 0.88</interp>
    </interpGrp>
  </standOff>
  <text>
    <body>
      <div>
        <head>THE WEIR · CHAPTER I</head>
        <p n="1" xml:id="line-1"><said who="#voice-1">Nora Hale came down to the weir before the mist had lifted, and found Martin already at the sluice.</said></p>
        <p n="2" xml:id="line-2"><milestone unit="voice" cert="high"/><said who="#voice-2">"You are early," </said><milestone unit="voice" cert="high"/><said who="#voice-1">said Martin. </said><milestone unit="voice" cert="high"/><said who="#voice-2">"The river is not."</said></p>
        <p n="3" xml:id="line-3"><milestone unit="voice" cert="high"/><said who="#voice-3">"I could not sleep," </said><milestone unit="voice" cert="high"/><said who="#voice-1">Nora said. </said><milestone unit="voice" cert="high"/><said who="#voice-3">"<seg type="epanaphora" ana="#figure-1">I heard the</seg> water all night. <seg type="epanaphora" ana="#figure-1">I heard the</seg> gate. <seg type="epanaphora" ana="#figure-1">I heard the</seg> dog."</said></p>
        <p n="4" xml:id="line-4"><milestone unit="voice" cert="high"/><said who="#voice-2">"Then you heard more than I did," </said><milestone unit="voice" cert="high"/><said who="#voice-1">he answered, and leaned on the bar.</said></p>
      </div>
      <div>
        <head>CHAPTER II</head>
        <p n="1" xml:id="line-5"><said who="#voice-1">By noon the meadow was a lake. Miss Hale stood on the bridge and counted the posts that still showed.</said></p>
        <p n="2" xml:id="line-6"><milestone unit="voice" cert="high"/><said who="#voice-3">"Seven," </said><milestone unit="voice" cert="high"/><said who="#voice-1">said Miss Hale. </said><milestone unit="voice" cert="high"/><said who="#voice-3">"There were nine at breakfast."</said></p>
        <p n="3" xml:id="line-7"><milestone unit="voice" cert="high"/><said who="#voice-2">"There will be five by dark," </said><milestone unit="voice" cert="high"/><said who="#voice-1">said Martin.</said></p>
        <p n="4" xml:id="line-8"><said who="#voice-1">She did not answer him. </said><milestone unit="voice" cert="medium"/><note>Her own thought,
unspoken.</note><said who="#voice-4">What use was it to count them? The river would have them all.</said></p>
      </div>
    </body>
  </text>
</TEI>
