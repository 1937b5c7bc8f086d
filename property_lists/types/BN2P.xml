<?xml version="1.0" encoding="UTF-8"?>
<!-- Britten-Norman Islander. See docs/reference/types.md. -->
<PropertyList>
  <name>BN2P</name>
  <model>AI/Aircraft/BNI/BNI-LoganAir.xml</model>
  <model-origin>
    <forward-m>0.83</forward-m>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>10.87</length-m>
  <span-m>14.66</span-m>
  <nose-gear-forward-m>4.84</nose-gear-forward-m>
  <main-gear-forward-m>0.83</main-gear-forward-m>
  <gear-track-m>3.75</gear-track-m>
  <wing-tip> <forward-m>1.95</forward-m> <right-m>7.05</right-m> <up-m>1.97</up-m> </wing-tip>
  <tail-cone> <forward-m>-5.43</forward-m> <up-m>1.85</up-m> </tail-cone>
  <roof-m>2.16</roof-m> <belly-m>0.57</belly-m>
  <min-speed-kt>50</min-speed-kt>
  <approach-speed-kt>65</approach-speed-kt>
  <cruise-speed-kt>130</cruise-speed-kt>
  <max-speed-kt>148</max-speed-kt>
  <acceleration-mps2>0.9</acceleration-mps2>
  <deceleration-mps2>1.2</deceleration-mps2>
  <climb-fpm>1600</climb-fpm>
  <descent-fpm>1500</descent-fpm>
  <ceiling-ft>13000</ceiling-ft>
  <max-bank-deg>30</max-bank-deg>
  <roll-deg-per-s>12</roll-deg-per-s>
  <runway-acceleration-mps2>2.2</runway-acceleration-mps2>
  <endurance-h>5</endurance-h>
  <gear-below-kt>120</gear-below-kt>
  <hit-points>40</hit-points>
</PropertyList>
