<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 737-600. See docs/reference/types.md. -->
<PropertyList>
  <name>B736</name>
  <also>B737</also> <also>B37M</also>
  <model>AI/Aircraft/736/736-SAS.xml</model>
  <model-origin>
    <forward-m>0.43</forward-m>
    <up-m>0.03</up-m>
  </model-origin>
  <length-m>31.01</length-m>
  <span-m>34.31</span-m>
  <nose-gear-forward-m>11.42</nose-gear-forward-m>
  <main-gear-forward-m>0.18</main-gear-forward-m>
  <gear-track-m>5.73</gear-track-m>
  <door>
    <forward-m>10.45</forward-m>
    <right-m>-1.61</right-m>
    <up-m>2.69</up-m>
  </door>
  <wing-tip> <forward-m>-3.68</forward-m> <right-m>16.97</right-m> <up-m>3.54</up-m> </wing-tip>
  <tail-cone> <forward-m>-14.25</forward-m> <up-m>4.33</up-m> </tail-cone>
  <roof-m>5.09</roof-m> <belly-m>1.17</belly-m>
  <min-speed-kt>115</min-speed-kt>
  <approach-speed-kt>126</approach-speed-kt>
  <cruise-speed-kt>450</cruise-speed-kt>
  <max-speed-kt>473</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3200</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>8</roll-deg-per-s>
  <runway-acceleration-mps2>2.2</runway-acceleration-mps2>
  <indicated-speed-kt>294</indicated-speed-kt>
  <cruise-climb-fpm>2310</cruise-climb-fpm>
  <cruise-altitude-ft>38500</cruise-altitude-ft>
  <endurance-h>6.5</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>120</hit-points>
</PropertyList>
