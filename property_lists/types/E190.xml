<?xml version="1.0" encoding="UTF-8"?>
<!-- Embraer 190. See docs/reference/types.md. -->
<PropertyList>
  <name>E190</name>
  <also>E290</also>
  <model>AI/Aircraft/E90/E90-AirCanada.xml</model>
  <model-origin>
    <forward-m>0.12</forward-m>
    <up-m>0.04</up-m>
  </model-origin>
  <length-m>36.18</length-m>
  <span-m>28.72</span-m>
  <nose-gear-forward-m>13.91</nose-gear-forward-m>
  <main-gear-forward-m>0.21</main-gear-forward-m>
  <gear-track-m>5.94</gear-track-m>
  <door>
    <forward-m>12.93</forward-m>
    <right-m>-1.44</right-m>
    <up-m>2.68</up-m>
  </door>
  <wing-tip> <forward-m>-2.18</forward-m> <right-m>13.82</right-m> <up-m>3.55</up-m> </wing-tip>
  <tail-cone> <forward-m>-3.78</forward-m> <up-m>1.70</up-m> </tail-cone>
  <roof-m>1.86</roof-m> <belly-m>1.16</belly-m>
  <min-speed-kt>115</min-speed-kt>
  <approach-speed-kt>127</approach-speed-kt>
  <cruise-speed-kt>447</cruise-speed-kt>
  <max-speed-kt>470</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>9</roll-deg-per-s>
  <runway-acceleration-mps2>2.1</runway-acceleration-mps2>
  <indicated-speed-kt>272</indicated-speed-kt>
  <cruise-climb-fpm>1760</cruise-climb-fpm>
  <cruise-altitude-ft>36300</cruise-altitude-ft>
  <endurance-h>5</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>140</hit-points>
</PropertyList>
