<?xml version="1.0" encoding="UTF-8"?>
<!-- De Havilland Canada Dash 8-400. See docs/reference/types.md. -->
<PropertyList>
  <name>DH8D</name>
  <model>AI/Aircraft/DH4/DH4-AirBaltic.xml</model>
  <model-origin>
    <forward-m>0.58</forward-m>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>32.91</length-m>
  <span-m>28.43</span-m>
  <nose-gear-forward-m>14.60</nose-gear-forward-m>
  <main-gear-forward-m>0.58</main-gear-forward-m>
  <gear-track-m>8.80</gear-track-m>
  <door>
    <forward-m>11.50</forward-m>
    <right-m>-1.00</right-m>
    <up-m>1.21</up-m>
  </door>
  <wing-tip> <forward-m>1.47</forward-m> <right-m>14.03</right-m> <up-m>3.94</up-m> </wing-tip>
  <tail-cone> <forward-m>-14.95</forward-m> <up-m>3.45</up-m> </tail-cone>
  <roof-m>3.79</roof-m> <belly-m>1.09</belly-m>
  <min-speed-kt>105</min-speed-kt>
  <approach-speed-kt>118</approach-speed-kt>
  <cruise-speed-kt>320</cruise-speed-kt>
  <max-speed-kt>360</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.2</deceleration-mps2>
  <climb-fpm>2200</climb-fpm>
  <descent-fpm>2000</descent-fpm>
  <ceiling-ft>25000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>9</roll-deg-per-s>
  <runway-acceleration-mps2>2.0</runway-acceleration-mps2>
  <endurance-h>4</endurance-h>
  <gear-below-kt>120</gear-below-kt>
  <hit-points>130</hit-points>
</PropertyList>
