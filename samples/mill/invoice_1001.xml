<?xml version="1.0" encoding="UTF-8"?>
<invoice number="1001" currency="USD">
  <issued>2024-01-15</issued>
  <seller>
    <name>Millbrook Flour</name>
    <town>Salina</town>
  </seller>
  <buyer id="C1">
    <name>Corner Cafe</name>
    <town>Wichita</town>
  </buyer>
  <line sku="WHEAT">
    <bags>40</bags>
  </line>
  <line sku="RYE">
    <bags>10</bags>
  </line>
</invoice>
