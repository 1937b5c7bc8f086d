<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 737-500. See docs/reference/types.md. -->
<PropertyList>
  <name>B735</name>
  <model>AI/Aircraft/735/735-Belavia.xml</model>
  <model-origin>
    <forward-m>0.43</forward-m>
    <up-m>0.05</up-m>
  </model-origin>
  <length-m>31.01</length-m>
  <span-m>31.83</span-m>
  <nose-gear-forward-m>11.51</nose-gear-forward-m>
  <main-gear-forward-m>0.41</main-gear-forward-m>
  <gear-track-m>5.38</gear-track-m>
  <door>
    <forward-m>10.49</forward-m>
    <right-m>-1.60</right-m>
    <up-m>2.71</up-m>
  </door>
  <wing-tip> <forward-m>-2.62</forward-m> <right-m>15.04</right-m> <up-m>3.57</up-m> </wing-tip>
  <tail-cone> <forward-m>-14.25</forward-m> <up-m>4.35</up-m> </tail-cone>
  <roof-m>5.11</roof-m> <belly-m>1.19</belly-m>
  <min-speed-kt>122</min-speed-kt>
  <approach-speed-kt>135</approach-speed-kt>
  <cruise-speed-kt>429</cruise-speed-kt>
  <max-speed-kt>470</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>2800</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>37000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>2.0</runway-acceleration-mps2>
  <indicated-speed-kt>294</indicated-speed-kt>
  <cruise-climb-fpm>2310</cruise-climb-fpm>
  <cruise-altitude-ft>37000</cruise-altitude-ft>
  <endurance-h>5</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>120</hit-points>
</PropertyList>
