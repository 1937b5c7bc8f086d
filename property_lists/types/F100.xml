<?xml version="1.0" encoding="UTF-8"?>
<!-- Fokker 100. See docs/reference/types.md. -->
<PropertyList>
  <name>F100</name>
  <model>AI/Aircraft/Fokker-100/100-Austrian.xml</model>
  <model-origin>
    <forward-m>-0.15</forward-m>
    <up-m>0.01</up-m>
  </model-origin>
  <length-m>35.36</length-m>
  <span-m>28.07</span-m>
  <nose-gear-forward-m>14.17</nose-gear-forward-m>
  <main-gear-forward-m>-0.09</main-gear-forward-m>
  <gear-track-m>5.62</gear-track-m>
  <door>
    <forward-m>13.34</forward-m>
    <right-m>-1.52</right-m>
    <up-m>2.16</up-m>
  </door>
  <wing-tip> <forward-m>-1.34</forward-m> <right-m>13.84</right-m> <up-m>2.31</up-m> </wing-tip>
  <tail-cone> <forward-m>-14.86</forward-m> <up-m>4.07</up-m> </tail-cone>
  <roof-m>4.74</roof-m> <belly-m>1.29</belly-m>
  <min-speed-kt>120</min-speed-kt>
  <approach-speed-kt>130</approach-speed-kt>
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
  <gear-below-kt>145</gear-below-kt>
  <hit-points>140</hit-points>
</PropertyList>
