<?xml version="1.0" encoding="UTF-8"?>
<!-- Sikorsky H-60. See docs/types.md. -->
<PropertyList>
  <name>H60</name>
  <category>helicopter</category>
  <model>Scenery/Models/Aircraft/HH-60-lowpoly.ac</model>
  <model-origin>
    <forward-m>-0.06</forward-m>
    <right-m>-0.01</right-m>
    <up-m>0.02</up-m>
  </model-origin>
  <length-m>18.49</length-m>
  <span-m>12.12</span-m>
  <nose-gear-forward-m>3.38</nose-gear-forward-m>
  <main-gear-forward-m>-5.46</main-gear-forward-m>
  <gear-track-m>2.94</gear-track-m>
  <cruise-speed-kt>140</cruise-speed-kt>
  <max-speed-kt>160</max-speed-kt>
  <acceleration-mps2>2.0</acceleration-mps2>
  <deceleration-mps2>2.0</deceleration-mps2>
  <climb-fpm>1600</climb-fpm>
  <descent-fpm>1500</descent-fpm>
  <ceiling-ft>19000</ceiling-ft>
  <max-bank-deg>35</max-bank-deg>
  <roll-deg-per-s>20</roll-deg-per-s>
  <endurance-h>2.5</endurance-h>
  <payload-kg>4000</payload-kg>
</PropertyList>
