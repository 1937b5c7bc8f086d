<?xml version="1.0" encoding="UTF-8"?>
<!-- Aérospatiale Dauphin. See docs/reference/types.md. -->
<PropertyList>
  <name>AS65</name>
  <category>helicopter</category>
  <model>Models/Aircraft/dauphin.ac</model>
  <model-origin>
    <forward-m>0.27</forward-m>
    <up-m>-0.06</up-m>
  </model-origin>
  <length-m>14.15</length-m>
  <span-m>11.94</span-m>
  <nose-gear-forward-m>4.22</nose-gear-forward-m>
  <main-gear-forward-m>0.27</main-gear-forward-m>
  <gear-track-m>2.00</gear-track-m>
  <cruise-speed-kt>140</cruise-speed-kt>
  <max-speed-kt>160</max-speed-kt>
  <acceleration-mps2>2.0</acceleration-mps2>
  <deceleration-mps2>2.0</deceleration-mps2>
  <climb-fpm>1500</climb-fpm>
  <descent-fpm>1500</descent-fpm>
  <ceiling-ft>19000</ceiling-ft>
  <max-bank-deg>30</max-bank-deg>
  <roll-deg-per-s>20</roll-deg-per-s>
  <endurance-h>4</endurance-h>
  <hit-points>60</hit-points>
</PropertyList>
