<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A310. See docs/reference/types.md. -->
<PropertyList>
  <name>A310</name>
  <model>AI/Aircraft/A310/A310-AirTransat.xml</model>
  <model-origin>
    <forward-m>2.00</forward-m>
    <right-m>-0.04</right-m>
    <up-m>0.07</up-m>
  </model-origin>
  <length-m>47.79</length-m>
  <span-m>41.90</span-m>
  <nose-gear-forward-m>17.54</nose-gear-forward-m>
  <main-gear-forward-m>2.02</main-gear-forward-m>
  <gear-track-m>9.14</gear-track-m>
  <door>
    <forward-m>18.00</forward-m>
    <right-m>-2.36</right-m>
    <up-m>4.10</up-m>
  </door>
  <wing-tip> <forward-m>-4.82</forward-m> <right-m>20.79</right-m> <up-m>5.28</up-m> </wing-tip>
  <tail-cone> <forward-m>-22.73</forward-m> <up-m>5.92</up-m> </tail-cone>
  <roof-m>7.25</roof-m> <belly-m>2.87</belly-m>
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
  <indicated-speed-kt>290</indicated-speed-kt>
  <cruise-climb-fpm>2000</cruise-climb-fpm>
  <cruise-altitude-ft>37900</cruise-altitude-ft>
  <endurance-h>12</endurance-h>
  <hit-points>190</hit-points>
</PropertyList>
