<?xml version="1.0" encoding="UTF-8"?>
<invoice number="1002" currency="USD">
  <issued>2024-01-29</issued>
  <seller>
    <name>Millbrook Flour</name>
    <town>Salina</town>
  </seller>
  <buyer id="C2">
    <name>Harbor Bakery</name>
    <town>Duluth</town>
  </buyer>
  <line sku="WHEAT">
    <bags>120</bags>
  </line>
  <line sku="RYE">
    <bags>30</bags>
  </line>
  <line sku="SPELT">
    <bags>20</bags>
  </line>
</invoice>
