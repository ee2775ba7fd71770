<?xml version="1.0" encoding="UTF-8"?>
<products>
  <product id="1" category="bread">
    <name>Baguette</name>
    <price>1.25</price>
    <grams>250</grams>
    <vegan>true</vegan>
    <allergen>gluten</allergen>
  </product>
  <product id="2" category="bread">
    <name>Sourdough loaf</name>
    <price>5.40</price>
    <grams>800</grams>
    <vegan>true</vegan>
    <allergen>gluten</allergen>
  </product>
  <product id="3" category="bread">
    <name>Rye loaf</name>
    <price>3.75</price>
    <grams>750</grams>
    <vegan>true</vegan>
    <allergen>gluten</allergen>
  </product>
  <product id="4" category="bread">
    <name>Seeded bloomer</name>
    <price>4.20</price>
    <grams>800</grams>
    <vegan>true</vegan>
    <allergen>gluten</allergen>
    <allergen>sesame</allergen>
  </product>
  <product id="5" category="bread">
    <name>Walnut bread</name>
    <price>4.90</price>
    <grams>500</grams>
    <vegan>true</vegan>
    <allergen>gluten</allergen>
    <allergen>nuts</allergen>
  </product>
  <product id="6" category="bread">
    <name>Focaccia</name>
    <price>3.60</price>
    <grams>400</grams>
    <vegan>true</vegan>
    <allergen>gluten</allergen>
  </product>
  <product id="7" category="bread">
    <name>Brioche</name>
    <price>4.50</price>
    <grams>400</grams>
    <vegan>false</vegan>
    <allergen>gluten</allergen>
    <allergen>milk</allergen>
    <allergen>egg</allergen>
  </product>
  <product id="8" category="pastry">
    <name>Croissant</name>
    <price>1.45</price>
    <grams>65</grams>
    <vegan>false</vegan>
    <allergen>gluten</allergen>
    <allergen>milk</allergen>
  </product>
  <product id="9" category="pastry">
    <name>Pain au chocolat</name>
    <price>1.65</price>
    <grams>75</grams>
    <vegan>false</vegan>
    <allergen>gluten</allergen>
    <allergen>milk</allergen>
    <allergen>soy</allergen>
  </product>
  <product id="10" category="pastry">
    <name>Almond croissant</name>
    <price>2.30</price>
    <grams>95</grams>
    <vegan>false</vegan>
    <allergen>gluten</allergen>
    <allergen>milk</allergen>
    <allergen>egg</allergen>
    <allergen>nuts</allergen>
  </product>
  <product id="11" category="pastry">
    <name>Cinnamon bun</name>
    <price>2.60</price>
    <grams>110</grams>
    <vegan>false</vegan>
    <allergen>gluten</allergen>
    <allergen>milk</allergen>
  </product>
  <product id="12" category="pastry">
    <name>Chausson aux pommes</name>
    <price>2.10</price>
    <grams>100</grams>
    <vegan>false</vegan>
    <allergen>gluten</allergen>
    <allergen>milk</allergen>
  </product>
  <product id="13" category="cake">
    <name>Éclair au café</name>
    <price>3.20</price>
    <grams>85</grams>
    <vegan>false</vegan>
    <allergen>gluten</allergen>
    <allergen>milk</allergen>
    <allergen>egg</allergen>
  </product>
  <product id="14" category="cake">
    <name>Lemon tart</name>
    <price>3.80</price>
    <grams>120</grams>
    <vegan>false</vegan>
    <allergen>gluten</allergen>
    <allergen>milk</allergen>
    <allergen>egg</allergen>
  </product>
  <product id="15" category="cake">
    <name>Carrot cake</name>
    <price>3.50</price>
    <grams>140</grams>
    <vegan>false</vegan>
    <allergen>gluten</allergen>
    <allergen>egg</allergen>
    <allergen>nuts</allergen>
  </product>
  <product id="16" category="cake">
    <name>Crème brûlée tartlet</name>
    <price>3.90</price>
    <grams>110</grams>
    <vegan>false</vegan>
    <allergen>gluten</allergen>
    <allergen>milk</allergen>
    <allergen>egg</allergen>
  </product>
  <product id="17" category="biscuit">
    <name>Oat &amp; raisin cookie</name>
    <price>1.50</price>
    <grams>60</grams>
    <vegan>true</vegan>
    <allergen>gluten</allergen>
  </product>
  <product id="18" category="biscuit">
    <name>Macaron</name>
    <price>1.80</price>
    <grams>20</grams>
    <vegan>false</vegan>
    <allergen>egg</allergen>
    <allergen>nuts</allergen>
  </product>
</products>
