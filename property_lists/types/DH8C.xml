<?xml version="1.0" encoding="UTF-8"?>
<!-- De Havilland Canada Dash 8-300. See docs/reference/types.md. -->
<PropertyList>
  <name>DH8C</name>
  <also>DH8A</also> <also>DH8B</also>
  <model>AI/Aircraft/DH3/DH3-Wideroe.xml</model>
  <model-origin>
    <forward-m>1.17</forward-m>
    <up-m>0.03</up-m>
  </model-origin>
  <length-m>25.69</length-m>
  <span-m>27.13</span-m>
  <nose-gear-forward-m>10.97</nose-gear-forward-m>
  <main-gear-forward-m>1.18</main-gear-forward-m>
  <gear-track-m>7.87</gear-track-m>
  <door>
    <forward-m>7.92</forward-m>
    <right-m>-0.99</right-m>
    <up-m>1.06</up-m>
  </door>
  <wing-tip> <forward-m>1.85</forward-m> <right-m>13.38</right-m> <up-m>3.59</up-m> </wing-tip>
  <tail-cone> <forward-m>-11.39</forward-m> <up-m>2.81</up-m> </tail-cone>
  <roof-m>3.46</roof-m> <belly-m>3.08</belly-m>
  <min-speed-kt>98</min-speed-kt>
  <approach-speed-kt>110</approach-speed-kt>
  <cruise-speed-kt>265</cruise-speed-kt>
  <max-speed-kt>280</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>1.1</deceleration-mps2>
  <climb-fpm>1400</climb-fpm>
  <descent-fpm>1800</descent-fpm>
  <ceiling-ft>25000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>9</roll-deg-per-s>
  <runway-acceleration-mps2>1.7</runway-acceleration-mps2>
  <endurance-h>4</endurance-h>
  <gear-below-kt>120</gear-below-kt>
  <hit-points>100</hit-points>
</PropertyList>
