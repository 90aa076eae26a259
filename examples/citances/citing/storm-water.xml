<?xml version="1.0" encoding="UTF-8"?>
<article>
  <front><article-meta>
    <title-group><article-title>Holding storm water where it falls</article-title></title-group>
    <abstract><p>We compare ways to keep rain out of the sewers. This paper is made up, as an example.</p></abstract>
  </article-meta></front>
  <body><sec><title>Introduction</title>
    <p>Old sewers overflow in summer storms.<sup><xref ref-type="bibr" rid="r1">1</xref></sup>
    Even a thin mat of moss holds back over a third of the rain.<sup><xref ref-type="bibr" rid="r2">2</xref></sup>
    We found that barrels hold more, at twice the cost.</p>
  </sec></body>
  <back><ref-list>
    <ref id="r1"><label>1</label><mixed-citation>Ferreira D. Why sewers overflow. Water in Towns. 2015;3:1-9.</mixed-citation></ref>
    <ref id="r2"><label>2</label><mixed-citation>Lindqvist I, Okoro T, Vidal M. Moss mats keep flat roofs cool without irrigation. Roof Studies. 2019;4:101-12.</mixed-citation></ref>
  </ref-list></back>
</article>
