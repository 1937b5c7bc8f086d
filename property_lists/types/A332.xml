<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A330-200. See docs/reference/types.md. -->
<PropertyList>
  <name>A332</name>
  <also>A338</also>
  <model>AI/Aircraft/A332/A332-AerLingus.xml</model>
  <model-origin>
    <forward-m>1.18</forward-m>
    <right-m>-0.01</right-m>
    <up-m>0.02</up-m>
  </model-origin>
  <length-m>59.07</length-m>
  <span-m>59.32</span-m>
  <nose-gear-forward-m>21.47</nose-gear-forward-m>
  <main-gear-forward-m>0.98</main-gear-forward-m>
  <gear-track-m>9.99</gear-track-m>
  <door>
    <forward-m>23.65</forward-m>
    <right-m>-2.49</right-m>
    <up-m>5.36</up-m>
  </door>
  <more-door>
    <forward-m>14.91</forward-m>
    <right-m>-2.91</right-m>
    <up-m>5.30</up-m>
  </more-door>
  <inlet>
    <forward-m>12.35</forward-m>
    <right-m>-10.69</right-m>
    <up-m>4.59</up-m>
  </inlet>
  <wing-tip> <forward-m>-6.75</forward-m> <right-m>28.73</right-m> <up-m>7.07</up-m> </wing-tip>
  <tail-cone> <forward-m>-28.93</forward-m> <up-m>8.10</up-m> </tail-cone>
  <roof-m>8.83</roof-m> <belly-m>1.93</belly-m>
  <min-speed-kt>125</min-speed-kt>
  <approach-speed-kt>138</approach-speed-kt>
  <cruise-speed-kt>470</cruise-speed-kt>
  <max-speed-kt>493</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>2500</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>6</roll-deg-per-s>
  <runway-acceleration-mps2>1.8</runway-acceleration-mps2>
  <indicated-speed-kt>295</indicated-speed-kt>
  <cruise-climb-fpm>1570</cruise-climb-fpm>
  <cruise-altitude-ft>38300</cruise-altitude-ft>
  <endurance-h>15</endurance-h>
  <gear-below-kt>165</gear-below-kt>
  <hit-points>240</hit-points>
</PropertyList>
