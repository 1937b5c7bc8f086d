<?xml version="1.0" encoding="UTF-8"?>
<!-- ATR 72. See docs/reference/types.md. -->
<PropertyList>
  <name>AT72</name>
  <also>AT75</also> <also>AT76</also>
  <model>AI/Aircraft/AT7/AT7-AerLingus.xml</model>
  <model-origin>
    <forward-m>1.05</forward-m>
    <up-m>0.06</up-m>
  </model-origin>
  <length-m>27.15</length-m>
  <span-m>27.05</span-m>
  <nose-gear-forward-m>11.87</nose-gear-forward-m>
  <main-gear-forward-m>1.05</main-gear-forward-m>
  <gear-track-m>3.96</gear-track-m>
  <wing-tip> <forward-m>1.62</forward-m> <right-m>13.34</right-m> <up-m>3.85</up-m> </wing-tip>
  <tail-cone> <forward-m>-13.57</forward-m> <up-m>2.86</up-m> </tail-cone>
  <roof-m>3.76</roof-m> <belly-m>0.55</belly-m>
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
  <hit-points>110</hit-points>
</PropertyList>
