<?xml version="1.0" encoding="UTF-8"?>
<!-- Embraer 195. See docs/reference/types.md. -->
<PropertyList>
  <name>E195</name>
  <also>E295</also>
  <model>AI/Aircraft/E95/E95-AirDolomiti.xml</model>
  <model-origin>
    <forward-m>0.54</forward-m>
  </model-origin>
  <length-m>38.54</length-m>
  <span-m>28.40</span-m>
  <nose-gear-forward-m>15.14</nose-gear-forward-m>
  <main-gear-forward-m>0.56</main-gear-forward-m>
  <gear-track-m>5.08</gear-track-m>
  <door>
    <forward-m>14.09</forward-m>
    <right-m>-1.44</right-m>
    <up-m>2.98</up-m>
  </door>
  <wing-tip> <forward-m>-1.78</forward-m> <right-m>13.63</right-m> <up-m>3.66</up-m> </wing-tip>
  <tail-cone> <forward-m>-11.22</forward-m> <up-m>2.29</up-m> </tail-cone>
  <roof-m>2.71</roof-m> <belly-m>1.40</belly-m>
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
  <hit-points>150</hit-points>
</PropertyList>
