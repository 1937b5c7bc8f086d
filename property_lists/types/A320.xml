<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A320. See docs/reference/types.md. -->
<PropertyList>
  <name>A320</name>
  <also>A20N</also>
  <model>AI/Aircraft/A320/A320-Lufthansa.xml</model>
  <model-origin>
    <forward-m>1.01</forward-m>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>37.62</length-m>
  <span-m>33.85</span-m>
  <nose-gear-forward-m>14.39</nose-gear-forward-m>
  <main-gear-forward-m>0.99</main-gear-forward-m>
  <gear-track-m>7.60</gear-track-m>
  <door>
    <forward-m>13.70</forward-m>
    <right-m>-1.83</right-m>
    <up-m>3.53</up-m>
  </door>
  <wing-tip> <forward-m>-2.92</forward-m> <right-m>16.90</right-m> <up-m>4.39</up-m> </wing-tip>
  <tail-cone> <forward-m>-18.81</forward-m> <up-m>4.78</up-m> </tail-cone>
  <roof-m>6.16</roof-m> <belly-m>1.56</belly-m>
  <min-speed-kt>125</min-speed-kt>
  <approach-speed-kt>137</approach-speed-kt>
  <cruise-speed-kt>447</cruise-speed-kt>
  <max-speed-kt>470</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>2800</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>39000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>2.0</runway-acceleration-mps2>
  <indicated-speed-kt>294</indicated-speed-kt>
  <cruise-climb-fpm>1660</cruise-climb-fpm>
  <cruise-altitude-ft>35800</cruise-altitude-ft>
  <endurance-h>6.5</endurance-h>
  <gear-below-kt>155</gear-below-kt>
  <hit-points>150</hit-points>
</PropertyList>
