<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 717-200. See docs/reference/types.md. -->
<PropertyList>
  <name>B712</name>
  <model>AI/Aircraft/717/717-Delta.xml</model>
  <model-origin>
    <forward-m>0.01</forward-m>
    <up-m>-0.09</up-m>
  </model-origin>
  <length-m>37.83</length-m>
  <span-m>28.28</span-m>
  <nose-gear-forward-m>16.52</nose-gear-forward-m>
  <main-gear-forward-m>-1.16</main-gear-forward-m>
  <gear-track-m>4.94</gear-track-m>
  <door>
    <forward-m>14.51</forward-m>
    <right-m>-1.60</right-m>
    <up-m>2.45</up-m>
  </door>
  <wing-tip> <forward-m>-3.69</forward-m> <right-m>14.04</right-m> <up-m>2.12</up-m> </wing-tip>
  <tail-cone> <forward-m>-15.44</forward-m> <up-m>3.03</up-m> </tail-cone>
  <roof-m>4.58</roof-m> <belly-m>1.09</belly-m>
  <min-speed-kt>125</min-speed-kt>
  <approach-speed-kt>137</approach-speed-kt>
  <cruise-speed-kt>438</cruise-speed-kt>
  <max-speed-kt>465</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>37000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>2.1</runway-acceleration-mps2>
  <indicated-speed-kt>294</indicated-speed-kt>
  <cruise-climb-fpm>2310</cruise-climb-fpm>
  <cruise-altitude-ft>37000</cruise-altitude-ft>
  <endurance-h>4.5</endurance-h>
  <gear-below-kt>155</gear-below-kt>
  <hit-points>150</hit-points>
</PropertyList>
