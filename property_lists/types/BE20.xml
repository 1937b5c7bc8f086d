<?xml version="1.0" encoding="UTF-8"?>
<!-- Beechcraft King Air 200. See docs/reference/types.md. -->
<PropertyList>
  <name>BE20</name>
  <model>AI/Aircraft/beech-200/beech-200-c-gjjt.xml</model>
  <model-origin>
    <forward-m>1.69</forward-m>
  </model-origin>
  <length-m>13.33</length-m>
  <span-m>16.60</span-m>
  <nose-gear-forward-m>6.20</nose-gear-forward-m>
  <main-gear-forward-m>1.67</main-gear-forward-m>
  <gear-track-m>5.17</gear-track-m>
  <wing-tip> <forward-m>2.40</forward-m> <right-m>8.21</right-m> <up-m>1.94</up-m> </wing-tip>
  <tail-cone> <forward-m>-5.31</forward-m> <up-m>2.21</up-m> </tail-cone>
  <roof-m>2.73</roof-m> <belly-m>0.99</belly-m>
  <min-speed-kt>88</min-speed-kt>
  <approach-speed-kt>103</approach-speed-kt>
  <cruise-speed-kt>270</cruise-speed-kt>
  <max-speed-kt>290</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.2</deceleration-mps2>
  <climb-fpm>2400</climb-fpm>
  <descent-fpm>2000</descent-fpm>
  <ceiling-ft>35000</ceiling-ft>
  <max-bank-deg>30</max-bank-deg>
  <roll-deg-per-s>15</roll-deg-per-s>
  <runway-acceleration-mps2>2.2</runway-acceleration-mps2>
  <endurance-h>5.5</endurance-h>
  <gear-below-kt>130</gear-below-kt>
  <hit-points>50</hit-points>
</PropertyList>
