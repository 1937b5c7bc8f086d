<?xml version="1.0" encoding="UTF-8"?>
<!-- Fokker 70. See docs/reference/types.md. -->
<PropertyList>
  <name>F70</name>
  <model>AI/Aircraft/Fokker-70/F70-Austrian.xml</model>
  <model-origin>
    <forward-m>0.25</forward-m>
    <up-m>0.07</up-m>
  </model-origin>
  <length-m>30.58</length-m>
  <span-m>28.01</span-m>
  <nose-gear-forward-m>11.49</nose-gear-forward-m>
  <main-gear-forward-m>0.25</main-gear-forward-m>
  <gear-track-m>5.59</gear-track-m>
  <door>
    <forward-m>11.10</forward-m>
    <right-m>-1.29</right-m>
    <up-m>2.03</up-m>
  </door>
  <wing-tip> <forward-m>-1.34</forward-m> <right-m>13.95</right-m> <up-m>2.29</up-m> </wing-tip>
  <tail-cone> <forward-m>-12.50</forward-m> <up-m>3.71</up-m> </tail-cone>
  <roof-m>4.81</roof-m> <belly-m>1.36</belly-m>
  <min-speed-kt>112</min-speed-kt>
  <approach-speed-kt>122</approach-speed-kt>
  <cruise-speed-kt>405</cruise-speed-kt>
  <max-speed-kt>440</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>35000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>2.1</runway-acceleration-mps2>
  <indicated-speed-kt>272</indicated-speed-kt>
  <cruise-climb-fpm>1760</cruise-climb-fpm>
  <cruise-altitude-ft>35000</cruise-altitude-ft>
  <endurance-h>4.5</endurance-h>
  <gear-below-kt>130</gear-below-kt>
  <hit-points>120</hit-points>
</PropertyList>
