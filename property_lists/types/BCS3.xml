<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A220-300. See docs/reference/types.md. -->
<PropertyList>
  <name>BCS3</name>
  <also>BCS1</also>
  <model>AI/Aircraft/220/223-AirBaltic.xml</model>
  <model-origin>
    <forward-m>0.68</forward-m>
    <up-m>0.03</up-m>
  </model-origin>
  <length-m>38.68</length-m>
  <span-m>35.07</span-m>
  <nose-gear-forward-m>15.84</nose-gear-forward-m>
  <main-gear-forward-m>0.68</main-gear-forward-m>
  <gear-track-m>6.80</gear-track-m>
  <door>
    <forward-m>14.03</forward-m>
    <right-m>-1.66</right-m>
    <up-m>3.05</up-m>
  </door>
  <wing-tip> <forward-m>-2.45</forward-m> <right-m>16.52</right-m> <up-m>4.54</up-m> </wing-tip>
  <tail-cone> <forward-m>-19.33</forward-m> <up-m>4.45</up-m> </tail-cone>
  <roof-m>5.49</roof-m> <belly-m>1.30</belly-m>
  <min-speed-kt>120</min-speed-kt>
  <approach-speed-kt>132</approach-speed-kt>
  <cruise-speed-kt>447</cruise-speed-kt>
  <max-speed-kt>470</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>2.1</runway-acceleration-mps2>
  <indicated-speed-kt>290</indicated-speed-kt>
  <cruise-climb-fpm>2000</cruise-climb-fpm>
  <cruise-altitude-ft>37900</cruise-altitude-ft>
  <endurance-h>7</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>150</hit-points>
</PropertyList>
