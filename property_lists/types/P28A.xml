<?xml version="1.0" encoding="UTF-8"?>
<!-- Piper PA-28 Cherokee. See docs/reference/types.md. -->
<PropertyList>
  <name>P28A</name>
  <model>AI/Aircraft/pa-28/pa-28-g-bprn.xml</model>
  <model-origin>
    <forward-m>0.63</forward-m>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>6.98</length-m>
  <span-m>10.39</span-m>
  <nose-gear-forward-m>2.46</nose-gear-forward-m>
  <main-gear-forward-m>0.67</main-gear-forward-m>
  <gear-track-m>2.87</gear-track-m>
  <wing-tip> <forward-m>1.13</forward-m> <right-m>5.06</right-m> <up-m>1.09</up-m> </wing-tip>
  <tail-cone> <forward-m>-3.32</forward-m> <up-m>1.19</up-m> </tail-cone>
  <roof-m>1.80</roof-m> <belly-m>0.29</belly-m>
  <min-speed-kt>53</min-speed-kt>
  <approach-speed-kt>65</approach-speed-kt>
  <cruise-speed-kt>112</cruise-speed-kt>
  <max-speed-kt>128</max-speed-kt>
  <acceleration-mps2>0.7</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>680</climb-fpm>
  <descent-fpm>1000</descent-fpm>
  <ceiling-ft>13000</ceiling-ft>
  <max-bank-deg>30</max-bank-deg>
  <roll-deg-per-s>20</roll-deg-per-s>
  <runway-acceleration-mps2>1.5</runway-acceleration-mps2>
  <endurance-h>5</endurance-h>
  <hit-points>30</hit-points>
</PropertyList>
