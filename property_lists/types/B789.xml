<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 787-9. See docs/reference/types.md. -->
<PropertyList>
  <name>B789</name>
  <also>B78X</also>
  <model>AI/Aircraft/787/789-ANA.xml</model>
  <model-origin>
    <forward-m>-0.01</forward-m>
    <up-m>0.12</up-m>
  </model-origin>
  <length-m>62.61</length-m>
  <span-m>60.04</span-m>
  <nose-gear-forward-m>25.99</nose-gear-forward-m>
  <main-gear-forward-m>0.15</main-gear-forward-m>
  <gear-track-m>9.98</gear-track-m>
  <door>
    <forward-m>25.09</forward-m>
    <right-m>-2.56</right-m>
    <up-m>4.38</up-m>
  </door>
  <more-door>
    <forward-m>13.07</forward-m>
    <right-m>-2.87</right-m>
    <up-m>4.60</up-m>
  </more-door>
  <inlet>
    <forward-m>10.63</forward-m>
    <right-m>-11.65</right-m>
    <up-m>4.70</up-m>
  </inlet>
  <wing-tip> <forward-m>-11.28</forward-m> <right-m>29.96</right-m> <up-m>7.87</up-m> </wing-tip>
  <tail-cone> <forward-m>-30.51</forward-m> <up-m>6.05</up-m> </tail-cone>
  <roof-m>7.42</roof-m> <belly-m>1.86</belly-m>
  <min-speed-kt>133</min-speed-kt>
  <approach-speed-kt>146</approach-speed-kt>
  <cruise-speed-kt>488</cruise-speed-kt>
  <max-speed-kt>516</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>2500</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>43000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>6</roll-deg-per-s>
  <runway-acceleration-mps2>1.8</runway-acceleration-mps2>
  <indicated-speed-kt>317</indicated-speed-kt>
  <cruise-climb-fpm>1710</cruise-climb-fpm>
  <cruise-altitude-ft>38000</cruise-altitude-ft>
  <endurance-h>16</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>250</hit-points>
</PropertyList>
