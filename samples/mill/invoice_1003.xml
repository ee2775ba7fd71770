<?xml version="1.0" encoding="UTF-8"?>
<invoice number="1003" currency="USD">
  <issued>2024-02-12</issued>
  <seller>
    <name>Millbrook Flour</name>
    <town>Salina</town>
  </seller>
  <buyer id="C1">
    <name>Corner Cafe</name>
    <town>Wichita</town>
  </buyer>
  <line sku="WHEAT">
    <bags>60</bags>
  </line>
  <line sku="SPELT">
    <bags>10</bags>
  </line>
</invoice>
