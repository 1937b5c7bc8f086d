<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 787-8. See docs/reference/types.md. -->
<PropertyList>
  <name>B788</name>
  <model>AI/Aircraft/787/788-ANA.xml</model>
  <model-origin>
    <forward-m>0.09</forward-m>
    <up-m>0.03</up-m>
  </model-origin>
  <length-m>56.55</length-m>
  <span-m>60.04</span-m>
  <nose-gear-forward-m>22.96</nose-gear-forward-m>
  <main-gear-forward-m>0.09</main-gear-forward-m>
  <gear-track-m>9.98</gear-track-m>
  <door>
    <forward-m>22.05</forward-m>
    <right-m>-2.58</right-m>
    <up-m>4.48</up-m>
  </door>
  <more-door>
    <forward-m>13.04</forward-m>
    <right-m>-2.87</right-m>
    <up-m>4.55</up-m>
  </more-door>
  <inlet>
    <forward-m>10.58</forward-m>
    <right-m>-11.65</right-m>
    <up-m>4.67</up-m>
  </inlet>
  <wing-tip> <forward-m>-10.99</forward-m> <right-m>29.80</right-m> <up-m>7.72</up-m> </wing-tip>
  <tail-cone> <forward-m>-11.78</forward-m> <up-m>2.23</up-m> </tail-cone>
  <roof-m>2.50</roof-m> <belly-m>1.83</belly-m>
  <min-speed-kt>128</min-speed-kt>
  <approach-speed-kt>140</approach-speed-kt>
  <cruise-speed-kt>488</cruise-speed-kt>
  <max-speed-kt>516</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>2700</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>43000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>6</roll-deg-per-s>
  <runway-acceleration-mps2>1.8</runway-acceleration-mps2>
  <indicated-speed-kt>307</indicated-speed-kt>
  <cruise-climb-fpm>1780</cruise-climb-fpm>
  <cruise-altitude-ft>39400</cruise-altitude-ft>
  <endurance-h>15</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>230</hit-points>
</PropertyList>
