<?xml version="1.0" encoding="UTF-8"?>
<!-- Airbus A330-900. See docs/reference/types.md. -->
<PropertyList>
  <name>A339</name>
  <model>AI/Aircraft/339/339-TAP.xml</model>
  <model-origin>
    <forward-m>0.39</forward-m>
    <up-m>0.17</up-m>
  </model-origin>
  <length-m>63.51</length-m>
  <span-m>64.30</span-m>
  <nose-gear-forward-m>25.05</nose-gear-forward-m>
  <main-gear-forward-m>-0.39</main-gear-forward-m>
  <gear-track-m>10.68</gear-track-m>
  <door>
    <forward-m>25.90</forward-m>
    <right-m>-2.44</right-m>
    <up-m>4.46</up-m>
  </door>
  <more-door>
    <forward-m>14.04</forward-m>
    <right-m>-2.79</right-m>
    <up-m>4.71</up-m>
  </more-door>
  <inlet>
    <forward-m>10.71</forward-m>
    <right-m>-11.24</right-m>
    <up-m>4.63</up-m>
  </inlet>
  <wing-tip> <forward-m>-10.36</forward-m> <right-m>31.60</right-m> <up-m>7.61</up-m> </wing-tip>
  <tail-cone> <forward-m>-12.78</forward-m> <up-m>2.83</up-m> </tail-cone>
  <roof-m>2.99</roof-m> <belly-m>1.94</belly-m>
  <min-speed-kt>128</min-speed-kt>
  <approach-speed-kt>140</approach-speed-kt>
  <cruise-speed-kt>470</cruise-speed-kt>
  <max-speed-kt>493</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>2300</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>6</roll-deg-per-s>
  <runway-acceleration-mps2>1.7</runway-acceleration-mps2>
  <indicated-speed-kt>297</indicated-speed-kt>
  <cruise-climb-fpm>1510</cruise-climb-fpm>
  <cruise-altitude-ft>37700</cruise-altitude-ft>
  <endurance-h>13</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>250</hit-points>
</PropertyList>
