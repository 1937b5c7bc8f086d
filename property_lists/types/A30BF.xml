<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A300B4 freighter. See docs/reference/types.md. -->
<PropertyList>
  <name>A30BF</name>
  <model>AI/Aircraft/A300/A300-MNG-cargo.xml</model>
  <model-origin>
    <forward-m>1.58</forward-m>
    <up-m>0.04</up-m>
  </model-origin>
  <length-m>54.06</length-m>
  <span-m>44.94</span-m>
  <nose-gear-forward-m>20.42</nose-gear-forward-m>
  <main-gear-forward-m>1.60</main-gear-forward-m>
  <gear-track-m>9.22</gear-track-m>
  <wing-tip> <forward-m>-3.29</forward-m> <right-m>22.45</right-m> <up-m>6.19</up-m> </wing-tip>
  <tail-cone> <forward-m>-26.09</forward-m> <up-m>7.79</up-m> </tail-cone>
  <roof-m>8.30</roof-m> <belly-m>2.02</belly-m>
  <min-speed-kt>130</min-speed-kt>
  <approach-speed-kt>142</approach-speed-kt>
  <cruise-speed-kt>459</cruise-speed-kt>
  <max-speed-kt>493</max-speed-kt>
  <acceleration-mps2>0.9</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>2800</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>43000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>7</roll-deg-per-s>
  <runway-acceleration-mps2>1.9</runway-acceleration-mps2>
  <indicated-speed-kt>295</indicated-speed-kt>
  <cruise-climb-fpm>1570</cruise-climb-fpm>
  <cruise-altitude-ft>38300</cruise-altitude-ft>
  <endurance-h>12</endurance-h>
  <gear-below-kt>190</gear-below-kt>
  <hit-points>220</hit-points>
</PropertyList>
