<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A319. See docs/reference/types.md. -->
<PropertyList>
  <name>A319</name>
  <also>A318</also> <also>A19N</also>
  <model>AI/Aircraft/A319/A319-Lufthansa.xml</model>
  <model-origin>
    <forward-m>0.74</forward-m>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>33.82</length-m>
  <span-m>33.85</span-m>
  <nose-gear-forward-m>12.10</nose-gear-forward-m>
  <main-gear-forward-m>0.73</main-gear-forward-m>
  <gear-track-m>7.60</gear-track-m>
  <door>
    <forward-m>12.04</forward-m>
    <right-m>-1.82</right-m>
    <up-m>3.56</up-m>
  </door>
  <wing-tip> <forward-m>-3.18</forward-m> <right-m>16.90</right-m> <up-m>4.39</up-m> </wing-tip>
  <tail-cone> <forward-m>-16.91</forward-m> <up-m>4.78</up-m> </tail-cone>
  <roof-m>6.24</roof-m> <belly-m>1.52</belly-m>
  <min-speed-kt>118</min-speed-kt>
  <approach-speed-kt>130</approach-speed-kt>
  <cruise-speed-kt>447</cruise-speed-kt>
  <max-speed-kt>470</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>39000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>2.1</runway-acceleration-mps2>
  <indicated-speed-kt>290</indicated-speed-kt>
  <cruise-climb-fpm>2000</cruise-climb-fpm>
  <cruise-altitude-ft>37900</cruise-altitude-ft>
  <endurance-h>7.5</endurance-h>
  <gear-below-kt>155</gear-below-kt>
  <hit-points>140</hit-points>
</PropertyList>
