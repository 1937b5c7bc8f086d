<?xml version="1.0" encoding="UTF-8"?>
<!-- Embraer 175. See docs/reference/types.md. -->
<PropertyList>
  <name>E75L</name>
  <also>E75S</also>
  <model>AI/Aircraft/E70/ERJ175-AirCanada.xml</model>
  <model-origin>
    <forward-m>1.15</forward-m>
    <up-m>0.10</up-m>
  </model-origin>
  <length-m>31.63</length-m>
  <span-m>25.92</span-m>
  <nose-gear-forward-m>11.73</nose-gear-forward-m>
  <main-gear-forward-m>1.17</main-gear-forward-m>
  <gear-track-m>5.18</gear-track-m>
  <door>
    <forward-m>10.66</forward-m>
    <right-m>-1.40</right-m>
    <up-m>2.75</up-m>
  </door>
  <wing-tip> <forward-m>-1.72</forward-m> <right-m>12.46</right-m> <up-m>3.34</up-m> </wing-tip>
  <tail-cone> <forward-m>-4.66</forward-m> <up-m>1.75</up-m> </tail-cone>
  <roof-m>1.80</roof-m> <belly-m>1.22</belly-m>
  <min-speed-kt>112</min-speed-kt>
  <approach-speed-kt>124</approach-speed-kt>
  <cruise-speed-kt>430</cruise-speed-kt>
  <max-speed-kt>470</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>9</roll-deg-per-s>
  <runway-acceleration-mps2>2.2</runway-acceleration-mps2>
  <indicated-speed-kt>272</indicated-speed-kt>
  <cruise-climb-fpm>1760</cruise-climb-fpm>
  <cruise-altitude-ft>36300</cruise-altitude-ft>
  <endurance-h>4.5</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>130</hit-points>
</PropertyList>
