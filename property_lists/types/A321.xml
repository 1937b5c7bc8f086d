<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A321. See docs/reference/types.md. -->
<PropertyList>
  <name>A321</name>
  <also>A21N</also>
  <model>AI/Aircraft/A321/A321-Lufthansa.xml</model>
  <model-origin>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>44.52</length-m>
  <span-m>33.85</span-m>
  <nose-gear-forward-m>17.19</nose-gear-forward-m>
  <main-gear-forward-m>0.11</main-gear-forward-m>
  <gear-track-m>7.60</gear-track-m>
  <door>
    <forward-m>17.20</forward-m>
    <right-m>-1.83</right-m>
    <up-m>3.54</up-m>
  </door>
  <wing-tip> <forward-m>-3.40</forward-m> <right-m>16.90</right-m> <up-m>4.52</up-m> </wing-tip>
  <tail-cone> <forward-m>-22.27</forward-m> <up-m>4.78</up-m> </tail-cone>
  <roof-m>5.85</roof-m> <belly-m>1.61</belly-m>
  <min-speed-kt>130</min-speed-kt>
  <approach-speed-kt>142</approach-speed-kt>
  <cruise-speed-kt>447</cruise-speed-kt>
  <max-speed-kt>470</max-speed-kt>
  <acceleration-mps2>0.9</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>2500</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>39000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>1.9</runway-acceleration-mps2>
  <indicated-speed-kt>301</indicated-speed-kt>
  <cruise-climb-fpm>1610</cruise-climb-fpm>
  <cruise-altitude-ft>34200</cruise-altitude-ft>
  <endurance-h>6.5</endurance-h>
  <gear-below-kt>155</gear-below-kt>
  <hit-points>180</hit-points>
</PropertyList>
