<?xml version="1.0" encoding="UTF-8"?>
<!-- BAe 146-300. See docs/reference/types.md. -->
<PropertyList>
  <name>B463</name>
  <also>B462</also> <also>RJ85</also> <also>RJ1H</also>
  <model>AI/Aircraft/BAE146-300/BAE146-300-AviaTraffic.xml</model>
  <model-origin>
    <forward-m>0.71</forward-m>
  </model-origin>
  <length-m>30.99</length-m>
  <span-m>26.36</span-m>
  <nose-gear-forward-m>13.15</nose-gear-forward-m>
  <main-gear-forward-m>0.72</main-gear-forward-m>
  <gear-track-m>4.71</gear-track-m>
  <door>
    <forward-m>10.48</forward-m>
    <right-m>-1.65</right-m>
    <up-m>1.97</up-m>
  </door>
  <wing-tip> <forward-m>0.14</forward-m> <right-m>13.18</right-m> <up-m>3.39</up-m> </wing-tip>
  <tail-cone> <forward-m>-13.24</forward-m> <up-m>3.31</up-m> </tail-cone>
  <roof-m>4.50</roof-m> <belly-m>0.69</belly-m>
  <min-speed-kt>110</min-speed-kt>
  <approach-speed-kt>125</approach-speed-kt>
  <cruise-speed-kt>390</cruise-speed-kt>
  <max-speed-kt>420</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>31000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>2.1</runway-acceleration-mps2>
  <endurance-h>4.5</endurance-h>
  <hit-points>120</hit-points>
</PropertyList>
